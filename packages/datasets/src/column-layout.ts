import { isTagged, readTag, SEPARATORS, type Separator, splitRow, unquote } from "./column-row.js";
import type { Line } from "./read-lines.js";

/** How a column file is laid out, as far as its first lines tell. */
export interface ColumnLayout {
  separator: Separator;
  /** How many columns most rows have. */
  width: number;
  /** The row that names the columns. Whatever is above it is a title. */
  header: Row | undefined;
  /** The rows below the header, without markers and comments. */
  rows: Row[];
  /** Those of them that end in a tag. */
  tagged: Row[];
}

export interface Row {
  line: Line;
  cells: string[];
}

export const DOCUMENT_MARKER = /^"?-DOCSTART-(?![^\s",;|])/i;
export const TWEET_MARKER = /^"?IMGID:([^\s",;|]+)[\s",;|]*$/i;
export const TOKEN_HEADING = /^(token|word|text|form)s?$/i;
export const TAG_HEADING =
  /^((ner?|bio|iob2?|entity|gold)[ _-]?)?(tag|label)s?$|^(ner?|bio|iob2?|entity|class)$/i;

/** The layout under which most of the first lines end in a tag. */
export function findColumnLayout(head: readonly Line[]): ColumnLayout {
  const layouts = SEPARATORS.map((separator) => layoutWith(separator, head));
  const most = Math.max(...layouts.map(({ tagged }) => tagged.length));
  return most === 0 ? layouts.at(-1)! : layouts.find(({ tagged }) => tagged.length === most)!;
}

export function headingOf(cell: string): string {
  return unquote(cell.trim());
}

/** Prose can end in "B-52" or "e-mail" too, so such rows count only in a file that has an O or two columns. */
export function hasTags({ tagged, width, header }: ColumnLayout): boolean {
  return tagged.some(
    ({ line, cells }) => width === 2 || header || line.text.includes("\t") || readTag(cells.at(-1)!) === "O",
  );
}

function layoutWith(separator: Separator, head: readonly Line[]): ColumnLayout {
  const all = head
    .filter(({ text }) => !DOCUMENT_MARKER.test(text) && !TWEET_MARKER.test(text))
    .map((line) => ({ line, cells: splitRow(line.text, separator) }))
    .filter(({ line, cells }) => cells.length > 0 && !/^# [^\t]{2}[^\t]*$/.test(line.text));
  const first = all.findIndex(({ cells }) => isTagged(cells) || isHeader(cells));
  const header = first !== -1 && isHeader(all[first]!.cells) ? all[first] : undefined;
  const rows = header ? all.slice(first + 1) : all;
  const tagged = rows.filter(({ cells }) => isTagged(cells));
  return { separator, width: commonestWidth(tagged), header, rows, tagged };
}

function isHeader(cells: readonly string[]): boolean {
  const hasHeading = (pattern: RegExp): boolean => cells.some((cell) => pattern.test(headingOf(cell)));
  return hasHeading(TOKEN_HEADING) && hasHeading(TAG_HEADING);
}

function commonestWidth(rows: readonly Row[]): number {
  const widths = rows.map(({ cells }) => cells.length).sort((a, b) => a - b);
  const frequency = (width: number): number => widths.lastIndexOf(width) - widths.indexOf(width);
  return widths.reduce((best, width) => (frequency(width) > frequency(best) ? width : best), widths[0] ?? 2);
}
