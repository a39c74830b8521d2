import type { Document } from "@nomen/core";
import type { Input } from "./input.js";
import { readAida } from "./read-aida.js";
import { readColumns } from "./read-columns.js";
import { readDeepEd } from "./read-deep-ed.js";
import { readJsonLines } from "./read-json-lines.js";
import { readPlainText } from "./read-plain-text.js";

/** A layout of documents in a file. Later releases may add more. */
export type Format = "aida" | "columns" | "deep-ed" | "jsonl" | "text" | "wned";

/** The formats that are one file of lines. WNED is many files. */
export type LineFormat = Exclude<Format, "wned">;

export const READERS: Record<LineFormat, (input: Input) => AsyncIterable<Document>> = {
  aida: readAida,
  columns: readColumns,
  "deep-ed": readDeepEd,
  jsonl: readJsonLines,
  text: readPlainText,
};

export const FORMATS = [...Object.keys(READERS), "wned"] as readonly Format[];
