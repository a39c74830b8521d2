import type { Document } from "@nomen/core";
import { type WriteOptions, writeDocuments } from "../src/index.js";
import { scratchFolder } from "./files.js";

/** A document from text in which `[Oslo|LOC]` is an entity. */
export function marked(source: string, id?: string): Document {
  const document: Document = { ...(id && { id }), text: "", entities: [] };
  for (const [, plain, text, type] of source.matchAll(/([^[]+)|\[([^\]]+)\|([^\]|]+)\]/g)) {
    const start = document.text.length;
    document.text += plain ?? text;
    if (text) document.entities!.push({ start, end: document.text.length, text, type: type! });
  }
  return document;
}

/** Its words have a blank between them, so that the formats that keep only words keep its offsets too. */
export const CORPUS = [
  '😀 [New York|LOC] , said " [Åsa Berg|PER] " ; 1,000 left .',
  "Nothing is here .",
  "- [Oslo|LOC] [Bonn|LOC] = 𝒜 + # | [Emma|work-title] . Then the [Data Act|LEGISLATION/ACT] came .",
  "[@acme|ORG] won",
].map((source, index) => marked(source, `d${index + 1}`));

export const WAYS_TO_WRITE: WriteOptions[] = [
  ...(["jsonl", "csv", "tsv", "huggingface", "spacy", "prodigy", "doccano", "label-studio"] as const).map(
    (format) => ({ format }),
  ),
  ...(["IOB1", "BIO", "BIOES", "BILOU"] as const).map((scheme) => ({ format: "columns" as const, scheme })),
  { format: "csv", rows: "words" },
  { format: "tsv", rows: "words" },
];

export async function written(documents: Document[], options: WriteOptions): Promise<string> {
  const target = `${scratchFolder()}/out`;
  await writeDocuments(target, documents, options);
  return target;
}

export function spansOf(documents: Document[]): unknown[] {
  return documents.map(({ text, entities }) => ({ text, entities }));
}
