import { type Command, InvalidArgumentError } from "commander";
import type { Context } from "../context.js";
import { addOutputOptions, outOption } from "./output.js";
import { FILES_HELP, formatOption, once, wholeNumber } from "./shared.js";

function share(text: string): number {
  if (/^(0|0?\.\d+)$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a share from 0 to below 1, such as 0.2.");
}

function addReadingOptions(command: Command): Command {
  return command
    .addOption(formatOption())
    .option("--token-column <n>", "the column of tokens, from 1 (default: detected)", wholeNumber(1))
    .option("--tag-column <n>", "the column of tags, from 1 (default: detected)", wholeNumber(1))
    .option("--tag-names <list>", "the tags that Hugging Face's numbers stand for: O,B-PER,I-PER", (list) =>
      list.split(",").map((name) => name.replace(/^[\s'"[]+|[\s'"\]]+$/g, "")),
    );
}

export function addData(program: Command, context: Context): void {
  const data = program.command("data").description("check, convert and split labelled files");

  const check = data
    .command("check")
    .description("count what labelled files hold, and find what would mislead training")
    .argument("<files...>", 'the training set is the one with "train" in its name, or else the first');
  addReadingOptions(check)
    .option("--most <n>", "findings to list of each kind (default: 20)", wholeNumber(0))
    .option("--json", "print the report as JSON")
    .addHelpText(
      "after",
      `${FILES_HELP}

It exits with 2 if a record cannot be read. Other findings are advice.

Example:
  nomen data check train.conll dev.conll test.conll`,
    )
    .action(async (files, flags) => (await import("../commands/data-check.js")).check(files, flags, context));

  const convert = data
    .command("convert")
    .description("write the documents of some files in another format")
    .argument("<files...>", "labelled or not");
  addReadingOptions(addOutputOptions(convert).addOption(outOption()))
    .option("--json", "print one JSON array, not JSON lines")
    .addHelpText(
      "after",
      `
Examples:
  nomen data convert export.json --to columns --scheme BIOES
  nomen data convert train.jsonl --tag-names O,B-PER,I-PER --out named.jsonl
  nomen data convert labelled.conll --to brat --out collection`,
    )
    .action(async (files, flags) =>
      (await import("../commands/data-convert.js")).convert(files, flags, context),
    );

  const split = data
    .command("split")
    .description("deal the documents of labelled files into train, dev and test")
    .argument("<files...>", "labelled files")
    .requiredOption("--out <folder>", "where to write the three", once)
    .option("--dev <share>", "of the documents (default: 0.1)", share)
    .option("--test <share>", "of the documents (default: 0.1)", share)
    .option("--seed <n>", "the same seed gives the same split (default: 0)", wholeNumber(0));
  addReadingOptions(addOutputOptions(split))
    .option("--json", "print the files and their sizes as JSON")
    .addHelpText(
      "after",
      `
Copies of one text stay together, and train gets every type.

Example:
  nomen data split labelled.conll --dev 0.15 --test 0.15 --out splits`,
    )
    .action(async (files, flags) => (await import("../commands/data-split.js")).split(files, flags, context));
}
