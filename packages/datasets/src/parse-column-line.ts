import { InputError, type Place } from "@nomen/core";
import { arrange, type ColumnLayout, DOCUMENT_MARKER, hasUsualOrder, TWEET_MARKER } from "./column-layout.js";
import { isTagged, readCell, readTag, splitRow, trimBlanks, unquote } from "./column-row.js";
import { quote } from "./quote.js";

export type ColumnLine =
  | { kind: "word"; word: string; tag: string }
  | { kind: "slip"; word: string; tag: string; refusal: InputError }
  | { kind: "tweet"; id: string }
  | { kind: "document" | "empty" | "comment" };

/** One letter that is no scheme's prefix, or a zero, can name neither a type nor a part of an entity. */
const SLIP = /^(?![BIESLU])[A-Z0]$/i;

type Shape = Pick<ColumnLayout, "separator" | "width" | "header">;

export function parseColumnLine(text: string, shape: Shape, place: Place): ColumnLine {
  if (DOCUMENT_MARKER.test(text)) return { kind: "document" };
  const id = TWEET_MARKER.exec(text)?.[1];
  const cells = splitInto(text, shape, place);
  if (id !== undefined && !isTagged(cells)) return { kind: "tweet", id };
  if (cells.length === 0) return { kind: "empty" };
  if (isComment(text, cells, shape)) return { kind: "comment" };

  const [first, last] = [cells[0]!, cells.at(-1)!];
  const tag = readTag(last);
  const hasTabs = shape.separator === " " && text.includes("\t");
  if (cells.length === 1 || (tag === undefined && cells.length < shape.width)) {
    const message = `expected ${shape.width} columns, found ${cells.length}; add a tag after ${quote(first)}`;
    throw new InputError("MISSING_TAG", message, place);
  }
  if (tag === undefined && !SLIP.test(readCell(last))) throw badTag(last, place);
  // Tabs that only align the columns, or leave a middle one empty, lose nothing.
  const filled = hasTabs ? cells.filter((cell) => cell !== "").length : cells.length;
  if (hasTabs ? filled > shape.width : filled !== shape.width) throw wrongWidth(shape.width, filled, place);
  // Some exports tag every row, the empty ones between sentences too.
  if (first === "" && tag?.toUpperCase() === "O") return { kind: "empty" };
  if (first === "")
    throw new InputError("MISSING_TOKEN", "the first column is empty; put the token there", place);

  const token = trimBlanks(first) || first;
  // Between tabs or blanks, quotation marks are part of a token unless they are a spreadsheet's: it
  // doubles those inside a cell, or quotes the tag too.
  const mayBeQuoted = shape.separator !== " " || last.endsWith('"') || token.slice(1, -1).includes('""');
  const word = mayBeQuoted ? unquote(token) : token;
  if (tag !== undefined) return { kind: "word", word, tag };
  return { kind: "slip", word, tag: readCell(last), refusal: badTag(last, place) };
}

function badTag(cell: string, place: Place): InputError {
  const message = `${quote(cell)} is not a tag; end the row with O, or with a prefix and a type such as B-person`;
  return new InputError("BAD_TAG", message, place);
}

/** A further column may be the rest of the token, which would be lost. */
function wrongWidth(expected: number, found: number, place: Place): InputError {
  const message = `expected ${expected} columns, found ${found}; give each row the same columns, with tabs between`;
  return new InputError("BAD_COLUMNS", message, place);
}

/** The cells of a row whose token may itself be, or contain, the separator. */
function splitInto(text: string, { separator, width, header }: Shape, place: Place): string[] {
  const cells = splitRow(text, separator);
  if (header && !hasUsualOrder(header)) {
    if (cells.length > header.cells.length) throw wrongWidth(header.cells.length, cells.length, place);
    return arrange(cells, header);
  }
  if (separator === " ") {
    const tokenIsBlank = text.startsWith("  ") && cells.length === width - 1 && readTag(cells.at(-1)!);
    return tokenIsBlank ? [" ", ...cells] : cells;
  }
  return width === 2 && cells.length > 2 ? [cells.slice(0, -1).join(separator), cells.at(-1)!] : cells;
}

/** "#" and "#Paris" are tokens too, so a comment must be `# key = value`, or "# " in what cannot be a row. */
function isComment(text: string, cells: readonly string[], { width }: Shape): boolean {
  if (!text.startsWith("#")) return false;
  if (text.includes("\t") && cells.length > 1) return !isTagged(cells) && /^# [^\t]* = /.test(text);
  if (text.includes(" = ")) return true;
  if (isTagged(cells) && cells.length <= width) return false;
  return text.includes("=") || (text.startsWith("# ") && cells.length !== width);
}
