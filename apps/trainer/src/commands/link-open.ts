import type { Document } from "@nomen/core";
import { type Format, readLabelledDocuments } from "@nomen/datasets";
import { openKnowledgeBase } from "@nomen/knowledge";
import { type Linker, loadLinker } from "@nomen/linking";
import { type Context, readOptions } from "../context.js";

export interface LinkFlags {
  kb: string;
  wordVectors?: string;
  format?: Format;
  device?: string;
  threads?: number;
  json?: boolean;
}

export interface LinkerFlags extends LinkFlags {
  linker?: string;
  threshold?: number;
}

export function readLinked(file: string, { format }: LinkFlags, context: Context): Promise<Document[]> {
  return readLabelledDocuments(file, { ...readOptions(context, format), requireTypes: false });
}

export async function withLinker<T>(
  { kb, linker: folder, wordVectors, device, threads }: LinkerFlags,
  { status, signal }: Context,
  use: (linker: Linker) => Promise<T>,
): Promise<T> {
  const knowledgeBase = openKnowledgeBase(kb);
  let linker: Linker | undefined;
  try {
    linker = await loadLinker({
      knowledgeBase,
      folder,
      wordVectors,
      device,
      threads,
      signal,
      onWarning: (message) => status.warn(message),
      onProgress: (progress) => status.download(progress),
    });
    return await use(linker);
  } finally {
    status.summariseWarnings();
    linker?.dispose();
    knowledgeBase.close();
  }
}
