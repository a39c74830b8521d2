import { type Command, Option } from "commander";
import { once } from "./shared.js";

const WRITTEN_FORMATS = [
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
export function addOutputOptions(command: Command): Command {
  return command
    .addOption(new Option("--to <format>", "format to write (default: jsonl)").choices(WRITTEN_FORMATS))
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
    "file to write, or folder for brat and wned; .csv, .tsv and .conll imply --to (default: stdout)",
  ).argParser(once);
}
