import { type Document, InputError } from "@nomen/core";
import { readLabelledDocuments } from "@nomen/datasets";
import { type KnowledgeBase, openKnowledgeBase } from "@nomen/knowledge";
import { type Linker, loadLinker } from "@nomen/linking";
import type { Command } from "commander";
import type { Context } from "../../context.js";
import { type InputFlags, readOptions } from "../../options/input.js";
import { linkerOption, thresholdOption, wordVectorsOption } from "../../options/linking.js";
import { once } from "../../options/values.js";

export const LINKS_HELP = `
Mentions are JSON lines: {"text": …, "entities": [{"start": 0, "end": 5, "link": {"id": "Q90"}}]}.
A null id means that there is no entry, and a mention may bring "candidates": [{"id": …, "prior": …}].
AIDA, WNED and deep-ed files are read too. A file may be gzipped, and "-" is stdin.`;

export function addKbOptions(command: Command): Command {
  return command.requiredOption("--kb <file>", "the knowledge base", once).addOption(wordVectorsOption());
}

export function addLinkerOptions(command: Command): Command {
  return addKbOptions(command).addOption(linkerOption()).addOption(thresholdOption());
}

export interface LinkFlags {
  kb: string;
  wordVectors?: string;
  input: InputFlags;
  device?: string;
  threads?: number;
  skipUnknown?: boolean;
  json?: boolean;
}

export interface LinkerFlags extends LinkFlags {
  linker?: string;
  threshold?: number;
}

const EXAMPLE = '{"text": "Oslo", "entities": [{"start": 0, "end": 4, "link": {"id": "Q585"}}]}';

export async function readLinked(
  file: string,
  { input }: LinkFlags,
  context: Context,
  heldOut = false,
): Promise<Document[]> {
  try {
    return await readLabelledDocuments(file, {
      ...readOptions(context, input),
      heldOut,
      requireTypes: false,
    });
  } catch (cause) {
    if (!(cause instanceof InputError && asksForTags(cause))) throw cause;
    const message = `has no linked mentions; give JSON lines such as ${EXAMPLE}`;
    throw new InputError("NOT_LABELLED", message, { file: cause.file, line: cause.line, cause });
  }
}

/** Such advice is for a recogniser's data. Further down a file, a bad tag may be a fault in AIDA's own columns. */
function asksForTags({ code, line }: InputError): boolean {
  return ["NOT_LABELLED", "MISSING_TAG", "BAD_HEADER"].includes(code) || (code === "BAD_TAG" && line === 1);
}

export async function withLinker<T>(
  { kb, linker: folder, wordVectors, device, threads }: LinkerFlags,
  { status, signal }: Context,
  use: (linker: Linker, knowledgeBase: KnowledgeBase) => Promise<T>,
): Promise<T> {
  const onWarning = (message: string): void => status.warn(message);
  const knowledgeBase = openKnowledgeBase(kb, { onWarning });
  let linker: Linker | undefined;
  try {
    linker = await loadLinker({
      knowledgeBase,
      folder,
      wordVectors,
      device,
      threads,
      signal,
      onWarning,
      onProgress: (progress) => status.download(progress),
    });
    return await use(linker, knowledgeBase);
  } finally {
    status.summariseWarnings();
    linker?.dispose();
    knowledgeBase.close();
  }
}
