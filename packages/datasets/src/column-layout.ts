import { arrange, findHeader, type Header, type Row } from "./column-header.js";
import { isTagged, readTag, SEPARATORS, type Separator, splitRow } from "./column-row.js";
import type { Input } from "./input.js";

/** How a column file is laid out, as far as its first lines tell. */
export interface ColumnLayout {
  separator: Separator;
  /** How many columns most rows have. */
  width: number;
  header: Header | undefined;
  /** The rows below the header, without markers and comments, each with its token first and its tag last. */
  rows: Row[];
  /** Those of them that end in a tag. */
  tagged: Row[];
}

type Sample = Pick<Input, "head" | "tokenColumn" | "tagColumn">;

// The end of a line tells enough, and splitting the whole of a huge one is slow.
const EXAMINED_LENGTH = 10_000;

export const DOCUMENT_MARKER = /^\uFEFF?"?-DOCSTART-(?![^\s",;|])/i;
export const TWEET_MARKER = /^"?IMGID:([^\s",;|]+)[\s",;|]*$/i;

/** The layout under which most of the first lines have a tag. */
export function findColumnLayout(sample: Sample): ColumnLayout {
  const layouts = SEPARATORS.map((separator) => layoutWith(separator, sample));
  const most = Math.max(...layouts.map(({ tagged }) => tagged.length));
  return most === 0 ? layouts.at(-1)! : layouts.find(({ tagged }) => tagged.length === most)!;
}

/** Prose can end in "B-52" or "e-mail" too, so such rows count only in a file that has an O or two columns. */
export function hasTags({ rows, tagged, width, header }: ColumnLayout): boolean {
  const isOutside = ({ cells }: Row): boolean => readTag(cells.at(-1)!)?.toUpperCase() === "O";
  // In a table of texts, a stray "e-mail" among the labels makes no column of tags.
  if (header && tagged.length * 2 < rows.length) return tagged.some(isOutside);
  return tagged.some((row) => width === 2 || header || row.line.text.includes("\t") || isOutside(row));
}

function layoutWith(separator: Separator, sample: Sample): ColumnLayout {
  const all = sample.head
    .filter(({ text }) => text !== "" && !DOCUMENT_MARKER.test(text) && !TWEET_MARKER.test(text))
    .map((line) => ({ line, cells: splitRow(line.text.slice(-EXAMINED_LENGTH), separator) }))
    .filter(({ line, cells }) => cells.length > 0 && !/^# [^\t]{2}[^\t]*$/.test(line.text));
  const header = findHeader(all, sample);
  const rows = all
    .filter(({ line }) => line.number > (header?.line ?? 0))
    .map(({ line, cells }) => ({ line, cells: arrange(cells, header) }));
  const tagged = rows.filter(({ cells }) => isTagged(cells));
  return { separator, width: commonestWidth(tagged), header, rows, tagged };
}

function commonestWidth(rows: readonly Row[]): number {
  const widths = rows.map(({ cells }) => cells.length).sort((a, b) => a - b);
  const frequency = (width: number): number => widths.lastIndexOf(width) - widths.indexOf(width);
  return widths.reduce((best, width) => (frequency(width) > frequency(best) ? width : best), widths[0] ?? 2);
}
