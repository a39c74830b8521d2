import { type Command, InvalidArgumentError, Option } from "commander";

export function wholeNumber(from: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,15}$/.test(text) && Number(text) >= from) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${from}.`);
  };
}

export function decimal(text: string): number {
  if (text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("It must be a number, such as 0.5.");
}

/** Commander would silently keep the last of two, and train on half of what was meant. */
export function once(text: string, previous: string | undefined): string {
  if (previous !== undefined) throw new InvalidArgumentError("This option can be given only once.");
  if (text === "") throw new InvalidArgumentError("It must not be empty.");
  return text;
}

const READ_FORMATS = [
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
  "aida",
  "wned",
  "deep-ed",
  "text",
];

export function formatOption(): Option {
  return new Option("--format <format>", "format of the files (default: detected)").choices(READ_FORMATS);
}

export function addSharedOptions(command: Command, json: string): Command {
  return command
    .addOption(formatOption())
    .option("--device <name>", "auto, cpu, cuda or webgpu (default: auto)")
    .option("--threads <n>", "cores to use (default: all)", wholeNumber(1))
    .option("--json", json);
}

export function precisionOption(
  description = "8 (the default) is faster on a CPU; with 32, all devices agree",
): Option {
  return new Option("--precision <bits>", description).argParser((text) => {
    if (text === "8" || text === "32") return Number(text);
    throw new InvalidArgumentError("It must be 8 or 32.");
  });
}

export const FILES_HELP = `
Labelled files are columns (a token and its tag on each line), JSON lines, CSV, or a labelling
tool's export. A file may be gzipped, "-" is stdin, and public sets go by name:
crossner:music:test, conll2003, twitter.`;
