import { realpath, stat } from "node:fs/promises";
import { sep } from "node:path";
import { type Document, InputError } from "@nomen/core";
import { formatDocument, formatDocuments, type WriteOptions, writeDocuments } from "@nomen/datasets";
import { checkTarget } from "@nomen/datasets/internal";
import type { Context } from "./context.js";
import { print, printLines } from "./output.js";

export interface OutputFlags extends Pick<WriteOptions, "rows" | "scheme" | "predicted"> {
  to?: WriteOptions["format"];
  out?: string;
  json?: boolean;
}

/** The endings that name one format. Any other file gets JSON lines. */
const FORMATS_BY_NAME = [
  [/\.csv(\.gz)?$/i, "csv"],
  [/\.tsv(\.gz)?$/i, "tsv"],
  [/\.conll(\.gz)?$/i, "columns"],
] as const;

/** Refuses flags that would have no effect. */
export function writeOptions(flags: OutputFlags, { status, signal }: Context): WriteOptions {
  const { to: format = "jsonl", rows, scheme, predicted } = flags;
  if (rows && format !== "csv" && format !== "tsv") {
    throw new InputError("BAD_USAGE", "--rows goes with --to csv or tsv");
  }
  if (scheme && format !== "columns" && format !== "huggingface" && rows !== "words") {
    throw new InputError("BAD_USAGE", "--scheme goes with --to columns or huggingface, or with --rows words");
  }
  return { format, rows, scheme, predicted, signal, onWarning: (message) => status.warn(message) };
}

/** Checks the flags and the target, before any work, and returns what writes the documents there. */
export async function openOutput(
  flags: OutputFlags,
  inputs: readonly string[],
  context: Context,
): Promise<(documents: AsyncIterable<Document>) => Promise<void>> {
  const to = flags.to ?? FORMATS_BY_NAME.find(([name]) => name.test(flags.out ?? ""))?.[1];
  const { format, ...options } = writeOptions({ ...flags, to }, context);
  const out = flags.out === "-" ? undefined : flags.out;
  if (flags.json && (format !== "jsonl" || out !== undefined)) {
    throw new InputError("BAD_USAGE", "--json prints JSON, so it cannot go with --out or another format");
  }
  if (out !== undefined) {
    await checkIsNoInput(out, inputs);
    await checkTarget(out, format);
    return (documents) => writeDocuments(out, documents, { ...options, format });
  }
  if (format === "brat" || format === "wned") {
    throw new InputError("BAD_USAGE", `${format} is a folder of files; name it with --out`);
  }
  if (flags.json) return (documents) => printLines(documents, formatDocument, true);
  return async (documents) => {
    for await (const piece of formatDocuments(documents, { ...options, format, colour: hasColour() })) {
      await print(piece);
    }
  };
}

/** Few formats hold all that another does, so writing over an input would lose some of it. */
async function checkIsNoInput(target: string, inputs: readonly string[]): Promise<void> {
  const own = await stat(target).catch(() => undefined);
  if (!own?.isFile() && !own?.isDirectory()) return;
  const bratTexts = inputs.map((path) => path.replace(/\.ann$/i, ".txt"));
  for (const path of new Set([...inputs, ...bratTexts])) {
    const input = await stat(path).catch(() => undefined);
    if (input?.ino === own.ino && input.dev === own.dev) {
      throw new InputError("BAD_USAGE", "is an input too; write to another place", { file: target });
    }
    if (
      own.isFile() &&
      input?.isDirectory() &&
      (await realpath(target)).startsWith((await realpath(path)) + sep)
    ) {
      const message = `is an input too, as a file of ${path}; remove it, or write to another place`;
      throw new InputError("BAD_USAGE", message, { file: target });
    }
  }
}

function hasColour(): boolean {
  const { FORCE_COLOR } = process.env;
  return FORCE_COLOR === undefined ? process.stdout.isTTY && process.stdout.hasColors() : FORCE_COLOR !== "0";
}
