import { gzipSync } from "node:zlib";
import { type Document, InputError } from "@nomen/core";
import { checkReplaceable, describeCause, writeFileAtomic } from "@nomen/core/internal";
import { formatDeepEd } from "./format-deep-ed.js";
import { formatDocument } from "./format-document.js";
import { writeWned } from "./write-wned.js";

export interface WriteOptions {
  /** `jsonl` by default. */
  format?: "deep-ed" | "jsonl" | "wned";
  signal?: AbortSignal;
}

const FORMATTERS = {
  "deep-ed": formatDeepEd,
  jsonl: (documents: readonly Document[]) =>
    documents.map((document) => `${formatDocument(document)}\n`).join(""),
};

/**
 * Replaces `target` whole or not at all.
 * @param target - A file, which is gzipped if its name ends in `.gz`; for WNED, a folder.
 */
export async function writeDocuments(
  target: string,
  documents: readonly Document[],
  options: WriteOptions = {},
): Promise<void> {
  const { format = "jsonl", signal } = options;
  signal?.throwIfAborted();
  if (format === "wned") {
    await checkReplaceable(target);
    return writeWned(target, documents, signal);
  }
  if (!Object.hasOwn(FORMATTERS, format)) {
    throw new InputError("UNKNOWN_FORMAT", `"${format}" cannot be written; choose from deep-ed, jsonl, wned`);
  }
  const text = FORMATTERS[format](documents);
  try {
    await writeFileAtomic(target, /\.gz$/i.test(target) ? gzipSync(text) : text);
  } catch (cause) {
    throw new InputError("UNWRITABLE", `cannot be written: ${describeCause(cause)}`, { file: target, cause });
  }
}
