import { isTagged, readTag, SEPARATORS, type Separator, splitRow, unquote } from "./column-row.js";
import type { Line } from "./read-lines.js";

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

export interface Row {
  line: Line;
  cells: string[];
}

/** The row that names the columns. Whatever is above it is a title. */
export interface Header extends Row {
  tokenColumn: number;
  tagColumn: number;
}

// The end of a line tells enough, and splitting the whole of a huge one is slow.
const EXAMINED_LENGTH = 10_000;

export const DOCUMENT_MARKER = /^"?-DOCSTART-(?![^\s",;|])/i;
export const TWEET_MARKER = /^"?IMGID:([^\s",;|]+)[\s",;|]*$/i;
const TOKEN_HEADING = /^(token|word|text|form)s?$/i;
const TAG_HEADING = /^((ner?|bio|iob2?|entity|gold)[ _-]?)?(tag|label)s?$|^(ner?|bio|iob2?|entity|class)$/i;

/** The layout under which most of the first lines end in a tag. */
export function findColumnLayout(head: readonly Line[]): ColumnLayout {
  const layouts = SEPARATORS.map((separator) => layoutWith(separator, head));
  const most = Math.max(...layouts.map(({ tagged }) => tagged.length));
  return most === 0 ? layouts.at(-1)! : layouts.find(({ tagged }) => tagged.length === most)!;
}

/** Puts the token first and the tag last, where a header says that they are elsewhere. */
export function arrange(cells: string[], header: Header | undefined): string[] {
  if (!header || cells.length === 0 || hasUsualOrder(header)) return cells;
  const [token = "", tag] = [cells[header.tokenColumn], cells[header.tagColumn]];
  return tag ? [token, tag] : [token];
}

export function hasUsualOrder({ cells, tokenColumn, tagColumn }: Header): boolean {
  return tokenColumn === 0 && tagColumn === cells.length - 1;
}

/** Prose can end in "B-52" or "e-mail" too, so such rows count only in a file that has an O or two columns. */
export function hasTags({ tagged, width, header }: ColumnLayout): boolean {
  return tagged.some(
    ({ line, cells }) =>
      width === 2 || header || line.text.includes("\t") || readTag(cells.at(-1)!)?.toUpperCase() === "O",
  );
}

function layoutWith(separator: Separator, head: readonly Line[]): ColumnLayout {
  const all = head
    .filter(({ text }) => !DOCUMENT_MARKER.test(text) && !TWEET_MARKER.test(text))
    .map((line) => ({ line, cells: splitRow(line.text.slice(-EXAMINED_LENGTH), separator) }))
    .filter(({ line, cells }) => cells.length > 0 && !/^# [^\t]{2}[^\t]*$/.test(line.text));
  const header = findHeader(all);
  const rows = all
    .filter(({ line }) => line.number > (header?.line.number ?? 0))
    .map(({ line, cells }) => ({ line, cells: arrange(cells, header) }));
  const tagged = rows.filter(({ cells }) => isTagged(cells));
  return { separator, width: commonestWidth(tagged), header, rows, tagged };
}

/** A title or a line of prose can say "word" and "label" too, so the row below must bear a header out. */
function findHeader(rows: readonly Row[]): Header | undefined {
  for (const [index, row] of rows.entries()) {
    if (isTagged(row.cells)) break;
    const headings = row.cells.map((cell) => unquote(cell.trim()));
    const tokenColumn = headings.findIndex((heading) => TOKEN_HEADING.test(heading));
    const tagColumn = headings.findLastIndex((heading) => TAG_HEADING.test(heading));
    if (tokenColumn === -1 || tagColumn === -1) continue;
    const header = { ...row, tokenColumn, tagColumn };
    if (headings.length === 2 || isTagged(arrange(rows[index + 1]?.cells ?? [], header))) return header;
  }
  return undefined;
}

function commonestWidth(rows: readonly Row[]): number {
  const widths = rows.map(({ cells }) => cells.length).sort((a, b) => a - b);
  const frequency = (width: number): number => widths.lastIndexOf(width) - widths.indexOf(width);
  return widths.reduce((best, width) => (frequency(width) > frequency(best) ? width : best), widths[0] ?? 2);
}
