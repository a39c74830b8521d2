import { InputError, type Place } from "@nomen/core";

// Both count UTF-16 units. A JSON line needs room for a document's text and its offsets.
export const MAX_DOCUMENT_LENGTH = 10_000_000;
export const MAX_LINE_LENGTH = 50_000_000;
// Reading costs more by the line than by the character, so short lines need a limit of their own.
export const MAX_DOCUMENT_ROWS = 500_000;

export function checkDocumentLength(length: number, place: Place): void {
  if (length <= MAX_DOCUMENT_LENGTH) return;
  throw new InputError(
    "DOCUMENT_TOO_LONG",
    `the document is longer than the limit of ${MAX_DOCUMENT_LENGTH.toLocaleString("en")} characters; ` +
      "split it into several",
    place,
  );
}

export function checkDocumentRows(rows: number, place: Place): void {
  if (rows <= MAX_DOCUMENT_ROWS) return;
  throw new InputError(
    "DOCUMENT_TOO_LONG",
    `the document is longer than the limit of ${MAX_DOCUMENT_ROWS.toLocaleString("en")} lines; ` +
      "split it into several",
    place,
  );
}

export function checkLineLength(length: number, place: Place): void {
  if (length <= MAX_LINE_LENGTH) return;
  throw new InputError(
    "LINE_TOO_LONG",
    `the line is longer than the limit of ${MAX_LINE_LENGTH.toLocaleString("en")} characters; ` +
      "give each document a line or a file of its own",
    place,
  );
}
