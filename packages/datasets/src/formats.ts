import type { Document } from "@nomen/core";
import type { Input } from "./input.js";
import { readColumns } from "./read-columns.js";
import { readJsonLines } from "./read-json-lines.js";
import { readPlainText } from "./read-plain-text.js";

/** A layout of documents in a file. Later releases may add more. */
export type Format = "columns" | "jsonl" | "text";

export const READERS: Record<Format, (input: Input) => AsyncIterable<Document>> = {
  columns: readColumns,
  jsonl: readJsonLines,
  text: readPlainText,
};

export const FORMATS = Object.keys(READERS) as readonly Format[];
