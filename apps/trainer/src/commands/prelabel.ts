import { basename } from "node:path";
import { type Document, InputError } from "@nomen/core";
import { readLabelledDocuments } from "@nomen/datasets";
import { readTextFile } from "@nomen/io";
import { type PrelabelCounts, type PrelabelOptions, prelabel } from "@nomen/prelabel";
import type { Command } from "commander";
import type { Context } from "../context.js";
import { openInputs } from "../files/open-inputs.js";
import { addInputOptions, type InputFlags, readOptions, withInput } from "../options/input.js";
import { formatNamedBy, openOutput } from "../options/output.js";
import { typeNames } from "../options/recogniser.js";
import { once, wholeNumber } from "../options/values.js";

interface PrelabelFlags
  extends Pick<PrelabelOptions, "endpoint" | "model" | "types" | "shots" | "concurrency" | "cache"> {
  examples?: string;
  guidelines?: string;
  timeout?: number;
  out?: string;
  input: InputFlags;
}

/** The usual names of splits that are for scoring, as in dev.conll, crossner:music:test and aida:b. */
const HELD_OUT =
  /(?<![a-z])(dev(el(opment)?)?|test[ab]?|val(id(ation)?)?|h[eo]ld[-_]?out)(?![a-z])|^aida:[ab]$/i;

export function define(command: Command, context: Context): void {
  command
    .argument("[files...]", "files or folders of text to label, as for predict (default: stdin)")
    .requiredOption(
      "--endpoint <url>",
      "a server with the OpenAI chat API; the texts and examples are sent to it",
      once,
    )
    .requiredOption("--model <name>", "the model's name on that server", once)
    .option("--examples <file>", "your labelled training data, of which some sentences are shown", once)
    .option("--types <names>", 'the types to find: "writer,book" (default: those of the examples)', typeNames)
    .option("--guidelines <file>", "your rules for labelling, as plain text", once)
    .option("--shots <n>", "the most example sentences to show (default: 20)", wholeNumber(0))
    .option("--concurrency <n>", "requests at a time (default: 4)", wholeNumber(1))
    .option("--timeout <seconds>", "how long an answer may take (default: 300)", wholeNumber(1))
    .option("--cache <folder>", "where answers are kept (default: prelabel, in Nomen's cache)", once)
    .option("--no-cache", "keep no answers, and so do not resume")
    .option("--out <path>", "file of JSON lines to write (default: stdout)", once);
  addInputOptions(command)
    .addHelpText(
      "after",
      `
If the server needs a key, put it in NOMEN_API_KEY. Run the command again to resume.
A document with no usable answer is written without entities, and the exit code is then 1.

Example:
  nomen prelabel --endpoint http://localhost:11434/v1 --model qwen3 --examples train.conll --out drafts.jsonl tickets.csv`,
    )
    .action((files, flags) => run(files, withInput(flags), context));
}

async function run(files: string[], flags: PrelabelFlags, context: Context): Promise<void> {
  const { examples, guidelines, timeout, out, input, ...settings } = flags;
  const { status, signal } = context;
  if (examples === undefined && !settings.types)
    throw new InputError("BAD_USAGE", "say what to find: --examples, --types, or both");
  if (formatNamedBy(out)) {
    const message =
      "must be JSON lines, which keep the mark of model-labelled drafts; end its name in .jsonl";
    throw new InputError("BAD_USAGE", message, { file: out });
  }
  const write = await openOutput({ to: "jsonl", out }, context);
  let counts: PrelabelCounts | undefined;
  const options: PrelabelOptions = {
    ...settings,
    apiKey: process.env.NOMEN_API_KEY?.trim(),
    examples: examples === undefined ? undefined : await readExamples(examples, context),
    guidelines: guidelines === undefined ? undefined : await readTextFile(guidelines),
    timeoutSeconds: timeout,
    onProgress(progress) {
      counts = progress;
      if (counts.documents % 100 === 0) status.say(`${counts.documents} documents are done.`);
    },
    onWarning: (message) => status.warn(message),
    signal,
  };
  try {
    await write(prelabel(await openInputs(files, { ...input, textOnly: true }, context), options));
  } catch (error) {
    if (error instanceof InputError && error.code === "KEY_REFUSED") error.message += "; set NOMEN_API_KEY";
    throw error;
  } finally {
    status.summariseWarnings();
  }
  if (counts) status.say(describeCounts(counts));
  if (counts?.unlabelled) process.exitCode ||= 1;
}

function readExamples(file: string, context: Context): Promise<Document[]> {
  if (HELD_OUT.test(basename(file)) && !/train/i.test(basename(file))) {
    const message =
      "is named as dev or test data, and its scores would mean nothing once it had shaped the labels; " +
      "give training data, or rename it if it is";
    throw new InputError("BAD_USAGE", message, { file });
  }
  return readLabelledDocuments(file, readOptions(context));
}

function describeCounts({ documents, unlabelled, entities, sent, cached, dropped }: PrelabelCounts): string {
  const { notInText, unknownType, conflicting } = dropped;
  return [
    `Documents: ${documents - unlabelled} model-labelled, ${unlabelled} left unlabelled.`,
    `Passages: ${sent} sent, ${cached} from the cache.`,
    `Entities: ${entities} kept. Dropped: ${notInText} not in the text, ${unknownType} of an unknown type, ${conflicting} in conflict.`,
  ].join("\n");
}
