import { findColumnLayout, hasTags } from "./column-layout.js";
import type { LineFormat } from "./formats.js";
import { AIDA_MARKER } from "./read-aida.js";
import type { Line } from "./read-lines.js";

const HEAD_LIMITS = { filledLines: 100, lines: 100_000, characters: 1_000_000 };
const AIDA_ROW = /^[^\t]+\t"?[BI]"?\t/i;
const DEEP_ED_ROW = /^(?:[^\t]*\t){5}"?CANDIDATES"?\t/i;
const JSON_RECORD = /^\s*(\[\s*)?\{\s*("[^"]*"\s*:|\}\s*$)/;

/** Takes no more lines than it needs, so that a pipe's first document is not held up by its second. */
export async function readHead(lines: AsyncIterator<Line>): Promise<Line[]> {
  const head: Line[] = [];
  let [filledLines, characters, outsideTags] = [0, 0, 0];
  while (
    filledLines < HEAD_LIMITS.filledLines &&
    head.length < HEAD_LIMITS.lines &&
    characters < HEAD_LIMITS.characters
  ) {
    const { done, value: line } = await lines.next();
    if (done) break;
    head.push(line);
    characters += line.text.length;
    if (!isFilled(line)) {
      if (outsideTags > 0 && filledLines > 1 && looksLikeColumns(head)) break;
      outsideTags = 0;
      continue;
    }
    filledLines++;
    if (filledLines === 1 && JSON_RECORD.test(line.text)) break;
    if (/[\t ,;|]O$/.test(line.text)) outsideTags++;
  }
  return head;
}

/** Goes by content, because column files are often named .txt. A damaged file keeps its format, to be refused. */
export function detectFormat(head: readonly Line[]): LineFormat {
  if (looksLikeJson(head)) return "jsonl";
  if (head.some(({ text }) => DEEP_ED_ROW.test(text))) return "deep-ed";
  const hasAidaMarker = head.some(({ text }) => AIDA_MARKER.test(text));
  if (hasAidaMarker && head.some(({ text }) => AIDA_ROW.test(text))) return "aida";
  if (looksLikeColumns(head)) return "columns";
  return hasAidaMarker ? "aida" : "text";
}

export function isFilled({ text }: Line): boolean {
  return /\S/.test(text);
}

function looksLikeJson(head: readonly Line[]): boolean {
  const texts = head.filter(isFilled).map(({ text }) => text);
  const records = texts.filter((text) => JSON_RECORD.test(text));
  // The joined lines catch indented JSON, which must not pass for prose.
  return JSON_RECORD.test(texts.slice(0, 3).join("")) || records.length * 2 >= Math.max(texts.length, 1);
}

function looksLikeColumns(head: readonly Line[]): boolean {
  const layout = findColumnLayout(head);
  const { rows, tagged, width, header } = layout;
  const isSettled = tagged.length > 1 || header !== undefined || tagged[0]?.line.text.includes("\t") === true;
  const fitting = rows.filter(({ cells }) => cells.length === width);
  return hasTags(layout) && isSettled && fitting.length * 2 >= rows.length;
}
