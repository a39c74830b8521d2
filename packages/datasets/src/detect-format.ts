import { findColumnLayout, hasTags } from "./column-layout.js";
import type { LineFormat } from "./formats.js";
import type { Input } from "./input.js";
import { AIDA_MARKER } from "./read-aida.js";
import { type Line, notUtf8 } from "./read-lines.js";
import { findTableHeader, TABLE_NAME } from "./table/table-header.js";

const HEAD_LIMITS = { filledLines: 100, lines: 100_000, characters: 1_000_000 };
const AIDA_ROW = /^[^\t]+\t"?[BI]"?\t/i;
const DEEP_ED_ROW = /^(?:[^\t]*\t){5}"?CANDIDATES"?\t/i;
const JSON_OBJECT = /^\s*(\[\s*)?\{\s*("[^"]*"\s*:|\}\s*$)/;
/** spaCy's pair of a text and its labels. */
const JSON_PAIR = /^\s*(\[\s*){1,2}".*"\s*,\s*\{\s*("\w+"\s*:|\})/;
const EXAMINED_LENGTH = 1_000_000;

/** Waits for no more lines than it needs, so that a pipe's first document is not held up by its second. */
export async function readHead(rest: AsyncGenerator<Line[], void>): Promise<Pick<Input, "head" | "batches">> {
  const taken: Line[][] = [];
  const head: Line[] = [];
  let [filledLines, characters] = [0, 0];
  let isFull = false;
  while (!isFull && !tellsEnough(head)) {
    const { done, value: batch } = await rest.next();
    if (done) break;
    taken.push(batch);
    for (const line of batch) {
      head.push(line);
      characters += line.text.length;
      if (isFilled(line)) filledLines++;
      isFull =
        filledLines >= HEAD_LIMITS.filledLines ||
        head.length >= HEAD_LIMITS.lines ||
        characters >= HEAD_LIMITS.characters;
      if (isFull) break;
    }
  }
  const batches = (async function* () {
    yield* taken.splice(0);
    yield* rest;
  })();
  return { head, batches };
}

/** One JSON record does, or one whole sentence of columns. */
function tellsEnough(head: readonly Line[]): boolean {
  const filled = head.filter(isFilled);
  if (filled.length === 0) return false;
  if (isJsonRecord(filled[0]!.text)) return true;
  const hasOutsideTag = filled.some(({ text }) => /[\t ,;|]O$/.test(text.slice(-2)));
  return hasOutsideTag && filled.length > 1 && !isFilled(head.at(-1)!) && looksLikeColumns({ head });
}

/** Goes by content, because column files are often named .txt. A damaged file keeps its format, to be refused. */
export function detectFormat(input: Input): LineFormat {
  const { file, head } = input;
  const first = head.find(isFilled);
  const table = findTableHeader(input);
  if (table?.hasSpans && !isJsonRecord(first!.text)) return "csv";
  if (looksLikeJson(input)) return "json";
  if (head.some(({ text }) => DEEP_ED_ROW.test(text))) return "deep-ed";
  const hasAidaMarker = head.some(({ text }) => AIDA_MARKER.test(text));
  if (hasAidaMarker && head.some(({ text }) => AIDA_ROW.test(text))) return "aida";
  if ((input.tokenColumn ?? input.tagColumn) !== undefined || looksLikeColumns(input)) return "columns";
  if (hasAidaMarker) return "aida";
  if (table) return "csv";
  const garbled = head.find(({ isGarbled }) => isGarbled);
  if (garbled) throw notUtf8({ file, line: garbled.number });
  return TABLE_NAME.test(file) ? "csv" : "text";
}

export function isFilled({ text }: Line): boolean {
  return /\S/.test(text);
}

function isJsonRecord(text: string): boolean {
  const start = text.slice(0, EXAMINED_LENGTH);
  return JSON_OBJECT.test(start) || JSON_PAIR.test(start);
}

function looksLikeJson({ file, head }: Input): boolean {
  const texts = head.filter(isFilled).map(({ text }) => text.slice(0, EXAMINED_LENGTH));
  // The joined lines catch indented JSON, which must not pass for prose.
  const opening = texts.slice(0, 5).join("");
  if (isJsonRecord(opening) || opening === "[]") return true;
  if (/\.(jsonl?|ndjson)(\.gz)?$/i.test(file) && (/^\s*([[{]|$)/.test(opening) || texts.some(isJsonRecord)))
    return true;
  return texts.filter(isJsonRecord).length * 2 >= Math.max(texts.length, 1);
}

function looksLikeColumns(input: Pick<Input, "head">): boolean {
  const layout = findColumnLayout(input);
  const { rows, tagged, width, header } = layout;
  const isSettled = tagged.length > 1 || header !== undefined || tagged[0]?.line.text.includes("\t") === true;
  const fitting = rows.filter(({ cells }) => cells.length === width);
  return hasTags(layout) && isSettled && fitting.length * 2 >= rows.length;
}
