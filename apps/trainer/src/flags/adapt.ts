import { type Command, InvalidArgumentError } from "commander";
import type { Context } from "../context.js";
import { addSharedOptions, once, wholeNumber } from "./shared.js";

function rate(text: string): number {
  if (Number(text) > 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError("It must be a number above 0 and at most 1, such as 5e-5.");
}

export function addAdapt(program: Command, context: Context): void {
  const command = program
    .command("adapt")
    .description("pre-train an encoder further on your domain's raw text")
    .argument("[files...]", "text or JSON lines, or folders of them (default: stdin)")
    .requiredOption("--out <folder>", "where to save the encoder", once)
    .option(
      "--encoder <name|folder>",
      "adapt the one that you will train (default: FacebookAI/roberta-base)",
      once,
    )
    .option("--steps <n>", "stop after this many updates", wholeNumber(1))
    .option("--epochs <n>", "stop after this many passes over the text", wholeNumber(1))
    .option("--batch-size <n>", "blocks in a step (default: 8)", wholeNumber(1))
    .option("--block-pieces <n>", "word pieces in a block (default: 128)", wholeNumber(8))
    .option("--learning-rate <rate>", "the highest rate (default: 5e-5)", rate)
    .option(
      "--frozen-layers <n>",
      "lowest layers to leave as they are, which is faster (default: 0)",
      wholeNumber(0),
    )
    .option("--freeze-embeddings", "leave the embeddings as they are; frozen layers imply it")
    .option(
      "--pass-pieces <n>",
      "split batches into passes of this size, to save memory (default: 1024)",
      wholeNumber(1),
    )
    .option("--seed <n>", "the same seed gives the same encoder (default: 0)", wholeNumber(0));
  addSharedOptions(command, "print the result as JSON")
    .addHelpText(
      "after",
      `
With neither --steps nor --epochs, it stops after 200 steps or 3 epochs, whichever comes first.
Some lines are held out, and their masked-language loss is given before and after.

Examples:
  nomen adapt reports/ --out adapted
  nomen train --train labelled.conll --encoder adapted --out model`,
    )
    .action(async (files, flags) => (await import("../commands/adapt.js")).adapt(files, flags, context));
}
