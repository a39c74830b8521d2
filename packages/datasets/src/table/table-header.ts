import { readCell, splitQuoted } from "../column-row.js";
import type { Input } from "../input.js";

export type Field = keyof typeof HEADINGS;

/** The row that names the columns of a table with a text or a span on each row. */
export interface TableHeader {
  line: number;
  delimiter: string;
  /** A blank follows each delimiter, and is no part of the cell. */
  isSpaced: boolean;
  /** As `foldHeading` leaves them. */
  headings: string[];
  columns: Partial<Record<Field, number>>;
  /** Otherwise each row is an unlabelled text. */
  hasSpans: boolean;
  /** Its spans are JSON in one cell. */
  isLabelStudio: boolean;
}

export const TABLE_NAME = /\.[ct]sv(\.gz)?$/i;

/** For each field, its headings from the likeliest. A column goes to the first field that wants it. */
const HEADINGS = {
  text: ["sentence", "context", "document_text", "full_text", "text", "content", "body", "document"],
  id: ["document_id", "doc_id", "text_id", "sentence_id", "id", "document", "doc", "file"],
  start: ["start", "start_offset", "start_char", "char_start", "start_index", "start_pos", "begin"],
  end: ["end", "end_offset", "end_char", "char_end", "end_index", "end_pos"],
  type: ["type", "entity_type", "label", "entity_label", "ner_label", "tag", "category", "class"],
  mention: ["mention", "entity_text", "span_text", "entity", "span", "text"],
  confidence: ["confidence"],
  link: ["link"],
};
const DELIMITERS = [",", "\t", ";", "|"];
const LONGEST_HEADER = 10_000;
const MOST_TITLE_LINES = 20;

export function foldHeading(cell: string): string {
  return cell
    .trim()
    .replace(/(?<=[a-z])(?=[A-Z][a-z])|[\s.-]+/g, "_")
    .toLowerCase();
}

/** @param isTable - Whether the file is known to be one. Prose, too, can say "text" on a line. */
export function findTableHeader(
  { file, head }: Pick<Input, "file" | "head">,
  isTable = TABLE_NAME.test(file),
  isTsv = false,
): TableHeader | undefined {
  const lines = head.filter(({ text }) => /[^\s,;|]/.test(text)).slice(0, MOST_TITLE_LINES);
  // A header of one column has no delimiter to go by, and gets the first.
  const delimiters = isTsv || /\.tsv(\.gz)?$/i.test(file) ? ["\t", ",", ";", "|"] : DELIMITERS;
  const headers = lines
    .filter(({ text }) => text.length <= LONGEST_HEADER)
    .flatMap(({ text, number }) => delimiters.map((delimiter) => readHeader(text, number, delimiter)))
    .filter(({ columns, isLabelStudio }) => columns.text !== undefined || isLabelStudio);
  const named = headers.find(({ hasSpans }) => hasSpans) ?? headers.find(({ columns }) => "id" in columns);
  if (named && (named.hasSpans || isTable || named.line === lines[0]!.number)) return named;
  return isTable ? (headers.find(({ headings }) => headings.length > 1) ?? headers[0]) : undefined;
}

function readHeader(text: string, line: number, delimiter: string): TableHeader {
  const headings = splitQuoted(text, delimiter).map((cell) => foldHeading(readCell(cell)));
  const columns: TableHeader["columns"] = {};
  const free = new Set(headings);
  for (const [field, names] of Object.entries(HEADINGS) as [Field, string[]][]) {
    const name = names.find((one) => free.has(one));
    if (name === undefined) continue;
    columns[field] = headings.indexOf(name);
    free.delete(name);
  }
  const { start, end, type, mention, link } = columns;
  const isPlaced = start !== undefined && end !== undefined;
  // "sentence,text,tag" may have a word on each row, which only the rows can tell.
  const hasSpanRows = isPlaced
    ? (type ?? mention ?? link) !== undefined
    : type !== undefined && mention !== undefined && headings[mention] !== "text";
  // Other tools number their annotations too.
  const isLabelStudio =
    headings.includes("annotation_id") &&
    (headings.includes("lead_time") || (headings.includes("annotator") && !hasSpanRows));
  // Only beside spans can "text" be the mention; elsewhere "sentence" may be a number.
  if (!hasSpanRows && headings.includes("text")) columns.text = headings.indexOf("text");
  return {
    line,
    delimiter,
    isSpaced: text.includes(`${delimiter} `),
    headings,
    columns,
    hasSpans: hasSpanRows || isLabelStudio,
    isLabelStudio,
  };
}
