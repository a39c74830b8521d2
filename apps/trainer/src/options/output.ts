import { existsSync } from "node:fs";
import { type Document, InputError } from "@nomen/core";
import {
  checkTarget,
  formatDocument,
  formatDocuments,
  type WriteOptions,
  writeDocuments,
} from "@nomen/datasets";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Context } from "../context.js";
import { print, printLines } from "../terminal/print.js";
import { once } from "./values.js";

export const WRITTEN_FORMATS = [
  "jsonl",
  "columns",
  "csv",
  "tsv",
  "huggingface",
  "spacy",
  "prodigy",
  "doccano",
  "label-studio",
  "brat",
  "wned",
  "deep-ed",
  "text",
];

/** The flags of a command that writes documents. */
export function addOutputOptions(
  command: Command,
  formats = [...WRITTEN_FORMATS, "mentions", "xlsx"],
): Command {
  return command
    .addOption(new Option("--to <format>", "format to write (default: jsonl)").choices(formats))
    .addOption(
      new Option("--rows <kind>", "what a row of csv or tsv is (default: spans)").choices(["spans", "words"]),
    )
    .addOption(
      new Option("--scheme <name>", "tags for a word a row (default: BIO)").choices([
        "IOB1",
        "BIO",
        "BIOES",
        "BILOU",
      ]),
    );
}

export function outOption(): Option {
  return new Option(
    "--out <path>",
    "file to write, or folder for brat and wned; .csv, .tsv, .xlsx and .conll imply --to (default: stdout)",
  ).argParser(once);
}

export function minConfidenceOption(): Option {
  return new Option(
    "--min-confidence <p>",
    "leave out mentions whose confidence is lower, from 0 to 1",
  ).argParser((text) => {
    if (/^(0|0?\.\d+|1(\.0+)?)$/.test(text)) return Number(text);
    throw new InvalidArgumentError("It must be from 0 to 1, such as 0.8.");
  });
}

export interface OutputFlags extends Pick<WriteOptions, "rows" | "scheme" | "predicted"> {
  to?: WriteOptions["format"];
  out?: string;
  json?: boolean;
  minConfidence?: number;
}

/** The endings that name one format. Any other file gets JSON lines. */
const FORMATS_BY_NAME = [
  [/\.csv(\.gz)?$/i, "csv"],
  [/\.tsv(\.gz)?$/i, "tsv"],
  [/\.conll(\.gz)?$/i, "columns"],
  [/\.xlsx$/i, "xlsx"],
] as const;

export function formatNamedBy(out = ""): WriteOptions["format"] {
  return FORMATS_BY_NAME.find(([name]) => name.test(out))?.[1];
}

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

type Write = (documents: AsyncIterable<Document>) => Promise<void>;

/** Checks the flags and the target, before any work, and returns what writes the documents there. */
export async function openOutput(flags: OutputFlags, context: Context): Promise<Write> {
  const { minConfidence } = flags;
  const write = await openWriter(flags, context);
  return minConfidence ? (documents) => write(confident(documents, minConfidence)) : write;
}

/** A mention without a confidence, such as a rule's, stays. */
async function* confident(documents: AsyncIterable<Document>, least: number): AsyncGenerator<Document> {
  for await (const document of documents) {
    document.entities &&= document.entities.filter(({ confidence = 1 }) => confidence >= least);
    yield document;
  }
}

async function openWriter(flags: OutputFlags, context: Context): Promise<Write> {
  const implied = formatNamedBy(flags.out);
  const to = implied === "xlsx" && flags.to === "mentions" ? implied : (flags.to ?? implied);
  if (implied === "xlsx" && to !== "xlsx") {
    throw new InputError(
      "BAD_USAGE",
      `a workbook holds mentions, not ${to}; drop --to, or name another file`,
    );
  }
  const { format, ...options } = writeOptions({ ...flags, to }, context);
  const out = flags.out === "-" ? undefined : flags.out;
  if (flags.json && (format !== "jsonl" || out !== undefined)) {
    throw new InputError("BAD_USAGE", "--json prints JSON, so it cannot go with --out or another format");
  }
  if (out !== undefined) {
    await checkTarget(out, format);
    return (documents) => writeDocuments(out, unlessEmpty(documents, out), { ...options, format });
  }
  if (format === "brat" || format === "wned") {
    throw new InputError("BAD_USAGE", `${format} is a folder of files; name it with --out`);
  }
  if (format === "xlsx")
    throw new InputError("BAD_USAGE", "a workbook cannot be printed; name it with --out");
  if (flags.json) return (documents) => printLines(documents, formatDocument, true);
  return async (documents) => {
    for await (const piece of formatDocuments(documents, { ...options, format, colour: hasColour() })) {
      await print(piece);
    }
  };
}

/** Earlier results must not give way to none. */
async function* unlessEmpty(documents: AsyncIterable<Document>, out: string): AsyncGenerator<Document> {
  let isEmpty = true;
  for await (const document of documents) {
    isEmpty &&= document.text.trim() === "";
    yield document;
  }
  if (isEmpty && (process.exitCode || existsSync(out))) {
    const cause = process.exitCode ? "no record could be read" : "the input is empty";
    throw new InputError("EMPTY_INPUT", `is not written, since ${cause}`, { file: out });
  }
}

function hasColour(): boolean {
  const { FORCE_COLOR } = process.env;
  return FORCE_COLOR === undefined ? process.stdout.isTTY && process.stdout.hasColors() : FORCE_COLOR !== "0";
}
