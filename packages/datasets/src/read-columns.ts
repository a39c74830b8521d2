import { type Document, InputError } from "@nomen/core";
import { tagsToSpans } from "@nomen/tokenization";
import { type ColumnLayout, findColumnLayout } from "./column-layout.js";
import { DocumentBuilder } from "./document-builder.js";
import type { Input } from "./input.js";
import { parseColumnLine } from "./parse-column-line.js";
import { quote } from "./quote.js";

/** More slips than this are a convention that we do not know. */
const WORDS_FOR_A_SLIP = 1000;

/** Reads a token a row. Each sentence is a document, until a -DOCSTART- row begins to group them. */
export async function* readColumns(input: Input): AsyncGenerator<Document> {
  const { file, strict } = input;
  const layout = findColumnLayout(input.head);
  refuseNumbering(layout, file);
  const headerLine = layout.header?.line.number ?? 0;
  warnOfTitle(input, headerLine);

  let builder: DocumentBuilder | undefined;
  let isGrouping = false;
  let tags: string[] = [];
  let sentenceLine = 0;
  let [words, slips] = [0, 0];
  const illFormed = { count: 0, firstLine: 0 };

  function endSentence(): void {
    if (tags.length === 0) return;
    const entities = tagsToSpans(tags, { strict });
    const dropped = strict ? tagsToSpans(tags).length - entities.length : 0;
    if (dropped > 0) {
      illFormed.count += dropped;
      illFormed.firstLine ||= sentenceLine;
    }
    builder!.endSentence(entities);
    tags = [];
  }

  function* endDocument(): Generator<Document> {
    endSentence();
    if (builder && (!builder.isEmpty || builder.id !== undefined)) yield builder.build();
    builder = undefined;
  }

  for await (const { text, number } of input.lines) {
    if (number <= headerLine) continue;
    const place = { file, line: number };
    const line = parseColumnLine(text, layout, place);
    if (line.kind === "slip") {
      if (++slips * WORDS_FOR_A_SLIP > words) throw line.refusal;
      input.warn(number, `${quote(line.tag)} is not a tag, and was read as O`);
    }
    if (line.kind === "word" || line.kind === "slip") {
      words++;
      if (tags.length === 0) sentenceLine = number;
      builder ??= new DocumentBuilder(place);
      builder.addWord(line.word);
      tags.push(line.kind === "word" ? line.tag : "O");
    } else if (line.kind === "empty") {
      if (isGrouping) endSentence();
      else if (tags.length > 0) yield* endDocument();
    } else if (line.kind !== "comment") {
      yield* endDocument();
      isGrouping = line.kind === "document";
      builder = new DocumentBuilder(place, line.kind === "tweet" ? line.id : undefined);
    }
  }
  yield* endDocument();

  if (illFormed.count > 0) {
    const message = "the strict rule left out entities with ill-formed tags, first in this sentence";
    input.warn(illFormed.firstLine, `${message} (${illFormed.count} in all)`);
  }
}

/** Row numbers would otherwise be read as the text, and numbered sentences would run together. */
function refuseNumbering({ header, tagged, width }: ColumnLayout, file: string): void {
  const refuse = (line: number, problem: string): never => {
    const remedy = "remove it, and end each sentence with an empty row";
    throw new InputError("BAD_COLUMNS", `${problem}; ${remedy}`, { file, line });
  };
  if (header) {
    const { line, cells, tokenColumn, tagColumn } = header;
    const leading = cells.slice(0, Math.min(tokenColumn, tagColumn));
    const numbering =
      leading.find((cell) => cell.trim() !== "") ?? cells.find((cell) => /^\W*sent/i.test(cell));
    if (numbering !== undefined)
      refuse(line.number, `the column ${quote(numbering)} may number the sentences`);
  } else if (width > 2 && tagged.length > 1 && tagged.every(({ cells }) => /^\d+$/.test(cells[0]!))) {
    refuse(tagged[0]!.line.number, "the first column holds only numbers");
  }
}

function warnOfTitle({ head, warn }: Input, headerLine: number): void {
  const title = head.find(({ text, number }) => number < headerLine && /[^\s,;|]/.test(text));
  if (title) warn(title.number, `skipped as a title, down to the header on line ${headerLine}`);
}
