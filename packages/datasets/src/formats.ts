import type { Document } from "@nomen/core";
import type { Input } from "./input.js";
import { readAida } from "./read-aida.js";
import { readColumns } from "./read-columns.js";
import { readDeepEd } from "./read-deep-ed.js";
import { type RecordParser, readJson } from "./read-json.js";
import { readPlainText } from "./read-plain-text.js";
import { readTable } from "./table/read-table.js";
import { readTagNames } from "./tools/dataset-info.js";
import { PARSERS, parseAnyRecord } from "./tools/detect-tool.js";

/** A layout of documents in a file or folder. Later releases may add more. */
export type Format =
  | "aida"
  | "brat"
  | "columns"
  | "csv"
  | "deep-ed"
  | "doccano"
  | "huggingface"
  | "jsonl"
  | "label-studio"
  | "prodigy"
  | "spacy"
  | "text"
  | "tsv"
  | "wned";

/** The formats that are one file of lines. With "json", each record's fields tell which tool wrote it. */
export type LineFormat = Exclude<Format, "brat" | "wned"> | "json";

async function* readWithTagNames(input: Input, parse: RecordParser): AsyncGenerator<Document> {
  const isStdin = input.name === undefined;
  yield* readJson({ ...input, storedTagNames: isStdin ? undefined : await readTagNames(input.file) }, parse);
}

export const READERS: Record<LineFormat, (input: Input) => AsyncIterable<Document>> = {
  aida: readAida,
  columns: readColumns,
  csv: readTable,
  "deep-ed": readDeepEd,
  doccano: (input) => readJson(input, PARSERS.doccano),
  huggingface: (input) => readWithTagNames(input, PARSERS.huggingface),
  json: (input) => readWithTagNames(input, parseAnyRecord),
  jsonl: (input) => readJson(input, PARSERS.jsonl),
  "label-studio": (input) => readJson(input, PARSERS["label-studio"]),
  prodigy: (input) => readJson(input, PARSERS.prodigy),
  spacy: (input) => readJson(input, PARSERS.spacy),
  text: readPlainText,
  tsv: (input) => readTable(input, true),
};

export const FORMATS = [...Object.keys(READERS), "brat", "wned"]
  .filter((format) => format !== "json")
  .sort() as readonly Format[];
