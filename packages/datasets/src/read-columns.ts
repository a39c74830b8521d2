import { type Document, InputError, type Place } from "@nomen/core";
import { tagsToSpans } from "@nomen/tokenization";
import { type ColumnLayout, findColumnLayout } from "./column-layout.js";
import { readCell, readTag, splitRow } from "./column-row.js";
import { DocumentBuilder } from "./document-builder.js";
import type { Input } from "./input.js";
import { type ColumnLine, parseColumnLine } from "./parse-column-line.js";
import { quote } from "./quote.js";
import { notUtf8 } from "./read-lines.js";
import { unguardCell } from "./table/formula-guard.js";
import { createTagReader } from "./tag-reader.js";

/** Reads a token a row. Each sentence is a document, unless -DOCSTART- rows or a column group them. */
export async function* readColumns(input: Input): AsyncGenerator<Document> {
  const { file, strict } = input;
  const layout = findColumnLayout(input);
  const {
    line: headerLine = 0,
    documentColumn,
    sentenceColumn,
    outerColumn,
    numberColumn,
  } = layout.header ?? {};
  checkLayout(layout, input);
  warnOfTitle(input, headerLine);
  const headerText = input.head[headerLine - 1]?.text;
  const readRowTag = createTagReader(layout, input.warn);

  let builder: DocumentBuilder | undefined;
  let finished: Document | undefined;
  let [isGrouping, isSpoiled] = [documentColumn !== undefined, false];
  let tags: string[] = [];
  let [sentenceLine, sentenceId, outerId, wordNumber] = [0, "", "", 0];
  let followsGap = false;
  const illFormed = { count: 0, firstLine: 0 };

  function closeSentence(): void {
    if (tags.length === 0) return;
    const entities = tagsToSpans(tags, { strict });
    const dropped = strict ? tagsToSpans(tags).length - entities.length : 0;
    if (dropped > 0) {
      illFormed.count += dropped;
      illFormed.firstLine ||= sentenceLine;
    }
    builder!.endSentence(entities, sentenceLine);
    tags = [];
  }

  function endDocument(): void {
    closeSentence();
    if (builder && !isSpoiled && (!builder.isEmpty || builder.id !== undefined)) finished = builder.build();
    [builder, isSpoiled] = [undefined, false];
  }

  function endSentence(): void {
    if (isGrouping) closeSentence();
    else if (tags.length > 0 || isSpoiled) endDocument();
  }

  /** An empty cell continues the one above it. */
  function followGroups(cells: readonly string[], place: Place): void {
    const cellAt = (column?: number): string => (column === undefined ? "" : readCell(cells[column] ?? ""));
    const [id, outer, sentence, number] = [
      unguardCell(cellAt(documentColumn)),
      cellAt(outerColumn),
      cellAt(sentenceColumn),
      cellAt(numberColumn),
    ];
    if (headerLine === 0 && /\D/.test(sentence + number)) {
      const message = "the first column numbers the rows above, but not this one; say which has the tokens";
      throw new InputError(
        "BAD_COLUMNS",
        `${message}, with: nomen data convert FILE --token-column N`,
        place,
      );
    }
    if (id !== "" && id !== builder?.id) {
      endDocument();
      builder = new DocumentBuilder(place, id);
    } else if (
      (outer !== "" && outer !== outerId) ||
      (sentence !== "" && sentence !== sentenceId) ||
      (number !== "" && Number(number) <= wordNumber)
    ) {
      endSentence();
    }
    [outerId, sentenceId, wordNumber] = [outer || outerId, sentence || sentenceId, Number(number)];
  }

  function readRow(text: string, place: Place, isGarbled?: boolean): ColumnLine | undefined {
    try {
      if (isGarbled) throw notUtf8(place);
      const line = parseColumnLine(text, layout, place);
      // pandas empties a word such as "None", which may be the one that opens its sentence.
      if (line.kind === "empty" && line.cells && sentenceColumn !== undefined)
        followGroups(line.cells, place);
      if (line.kind !== "word") return line;
      if (layout.header) followGroups(line.cells, place);
      line.tag = readRowTag(line.tag, place);
      return line;
    } catch (error) {
      input.reject(error);
      isSpoiled = true;
      return undefined;
    }
  }

  for await (const batch of input.batches) {
    for (const { text: row, number, isGarbled } of batch) {
      // Files that were joined repeat their byte-order mark and their header.
      const text = row.replace(/^\uFEFF(?=[^\s,;|])/, "");
      if (number <= headerLine || text === headerText) continue;
      const place = { file, line: number };
      const line = readRow(text, place, isGarbled);
      if (line?.kind === "word") {
        if (tags.length === 0) sentenceLine = number;
        builder ??= new DocumentBuilder(place);
        builder.addWord(line.word);
        // An O whose word is lost still parts two entities.
        tags.push(followsGap && tags.length > 0 ? line.tag.replace(/^I-/i, "B-") : line.tag);
        followsGap = false;
      } else if (line?.kind === "empty") {
        if (sentenceColumn === undefined) endSentence();
        followsGap ||= line.cells !== undefined;
      } else if (line && line.kind !== "comment") {
        endDocument();
        isGrouping = line.kind === "document";
        builder = new DocumentBuilder(place, line.kind === "tweet" ? line.id : undefined);
      }
      if (finished) yield finished;
      finished = undefined;
    }
  }
  endDocument();
  if (finished) yield finished;

  if (illFormed.count > 0) {
    const message = "the strict rule left out entities with ill-formed tags, first in this sentence";
    input.warn({ file, line: illFormed.firstLine }, `${message} (${illFormed.count} in all)`);
  }
}

function checkLayout({ header, tagged, separator }: ColumnLayout, { file, tagColumn, warn }: Input): void {
  if (header?.unknownHeading) {
    const problem = `the column ${quote(header.unknownHeading)} may group the rows`;
    const remedy = 'call it "sentence" or "document" if it does, and otherwise remove it';
    throw new InputError("BAD_COLUMNS", `${problem}; ${remedy}`, { file, line: header.line });
  }
  if (tagColumn !== undefined || tagged.length < 2) return;
  const rows = tagged.map(({ line }) => splitRow(line.text, separator));
  const chosen = header?.tagColumn ?? rows[0]!.length - 1;
  // CoNLL-2003 has a column of phrases, which is never the one meant.
  const holdsEntities = (column: number): boolean =>
    rows.every((cells) => readTag(cells[column] ?? "")) &&
    !rows.some((cells) => /-[NV]P$/.test(cells[column]!));
  const rival = rows[0]!.findIndex((_, column) => column > 0 && column < chosen && holdsEntities(column));
  if (rival === -1) return;
  const choice = `columns ${rival + 1} and ${chosen + 1} both hold tags, and the later was read`;
  const remedy = `nomen data convert FILE --tag-column ${rival + 1}`;
  warn({ file, line: tagged[0]!.line.number }, `${choice}; for the other, use: ${remedy}`);
}

export function warnOfTitle({ file, head, warn }: Input, headerLine: number): void {
  const title = head.find(({ text, number }) => number < headerLine && /[^\s,;|]/.test(text));
  if (title)
    warn({ file, line: title.number }, `skipped as a title, down to the header on line ${headerLine}`);
}
