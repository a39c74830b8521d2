import type { Command } from "commander";
import type { Context } from "../context.js";
import { addCheckpointOptions } from "./checkpoints.js";
import { addSharedOptions, decimal, FILES_HELP, once, wholeNumber } from "./shared.js";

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
    .option("--from <folder>", "a trained model to go on from, also with new types", once)
    .option("--preset <name>", "fast, default or best: how much time to spend on accuracy")
    .option(
      "--recipe <name>",
      "default, plain (stock fine-tuning), or the MoCL paper's sequential, joint or modular",
    )
    .option("--mocl", "add momentum contrastive transfer")
    .option("--no-mocl", "leave it out (the default)")
    .option("--bridge <name>", "MoCL's keys: entity, label or both (default: both)")
    .option("--negatives <n>", "MoCL's N, the negative keys of a sentence (default: 2)", wholeNumber(1))
    .option("--gamma <x>", "MoCL's γ, the weight of its loss (default: 1)", decimal)
    .option("--temperature <x>", "MoCL's τ (default: 0.07)", decimal)
    .option("--momentum <x>", "MoCL's m (default: 0.99, and 0.999 under the paper schedule)", decimal)
    .option("--schedule <name>", "for the paper's recipes: short (the default) or paper")
    .option(
      "--encoder <name|folder>",
      "a BERT, DistilBERT, RoBERTa or XLM-RoBERTa (default: by recipe and preset)",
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
  addSharedOptions(addCheckpointOptions(command), "print the result as JSON")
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
