import type { Command } from "commander";
import type { Context } from "../context.js";
import { addSharedOptions, FILES_HELP, once, wholeNumber } from "./shared.js";

export function addTrain(program: Command, context: Context): void {
  const command = program
    .command("train")
    .description("train a recogniser for the entity types of a labelled file")
    .requiredOption("--train <file>", "labelled sentences; 100 to 200 are enough", once)
    .requiredOption("--out <folder>", "where to save the model", once)
    .option("--dev <file>", "labelled sentences to score during training", once)
    .option("--test <file>", "labelled sentences to score at the end", once)
    .option(
      "--source <file>",
      "another labelled domain to learn from; may be repeated",
      (file, files: string[] = []) => [...files, file],
    )
    .option("--recipe <name>", "default, plain (stock fine-tuning) or joint (BERT-JF)")
    .option("--mocl", "add momentum contrastive transfer")
    .option("--no-mocl", "leave it out (the default)")
    .option("--schedule <name>", "for joint: short (the default) or paper")
    .option(
      "--encoder <name|folder>",
      "a BERT, DistilBERT, RoBERTa or XLM-RoBERTa (default: roberta-base)",
      once,
    )
    .option("--epochs <n>", "passes over the training set (default: by recipe and size)", wholeNumber(1))
    .option("--seed <n>", "the same seed gives the same model (default: 0)", wholeNumber(0))
    .option(
      "--pass-pieces <n>",
      "split batches into passes of this size, to save memory (default: 1024)",
      wholeNumber(1),
    )
    .option("--config <file>", "further settings, as JSON; flags override it", once);
  addSharedOptions(command, "print the result as JSON")
    .addHelpText(
      "after",
      `${FILES_HELP}

Examples:
  nomen train --train labelled.conll --out model
  nomen train --train crossner:music --test crossner:music:test --out model
  nomen train --train crossner:music --source twitter --recipe joint --mocl --out model`,
    )
    .action(async (flags) => (await import("../commands/train.js")).train(flags, context));
}
