import { createRequire } from "node:module";
import { Command, InvalidArgumentError, Option } from "commander";
import type { Context } from "./context.js";

// Each command's module is loaded when it runs, so that `--help` does not wait for a tensor library.

function wholeNumber(from: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,15}$/.test(text) && Number(text) >= from) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${from}.`);
  };
}

/** Commander would silently keep the last of two, and train on half of what was meant. */
function once(text: string, previous: string | undefined): string {
  if (previous !== undefined) throw new InvalidArgumentError("This option can be given only once.");
  if (text === "") throw new InvalidArgumentError("It must not be empty.");
  return text;
}

function addSharedOptions(command: Command, json: string): Command {
  return command
    .addOption(
      new Option("--format <format>", "format of the files (default: detected)").choices([
        "columns",
        "jsonl",
        "text",
      ]),
    )
    .option("--device <name>", "auto, cpu, cuda or webgpu (default: auto)")
    .option("--threads <n>", "cores to use (default: all)", wholeNumber(1))
    .option("--json", json);
}

const FILES_HELP = `
Labelled files are columns (a token and its tag on each line) or JSON lines. A file may be
gzipped, "-" is stdin, and public sets go by name: crossner:music:test, conll2003, twitter.`;

function addTrain(program: Command, context: Context): void {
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
    .action(async (flags) => (await import("./commands/train.js")).train(flags, context));
}

function addPredict(program: Command, context: Context): void {
  const command = program
    .command("predict")
    .description("find entities, and print one JSON line for each document")
    .argument("[files...]", "plain text, JSON lines or columns (default: stdin)")
    .requiredOption("--model <folder|name>", "a trained model, or a token classifier on the hub", once);
  addSharedOptions(command, "print one JSON array instead")
    .addHelpText(
      "after",
      `
Each entity has start, end, text, type and confidence. Offsets count UTF-16 units.

Examples:
  nomen predict --model model report.txt
  echo "The Rhine flows past Basel." | nomen predict --model dslim/bert-base-NER`,
    )
    .action(async (files, flags) => (await import("./commands/predict.js")).predict(files, flags, context));
}

function addEvaluate(program: Command, context: Context): void {
  const command = program
    .command("evaluate")
    .description("score a model, or saved predictions, against a labelled file")
    .requiredOption("--gold <file>", "the right answers", once)
    .option("--model <folder|name>", "a trained model, or a token classifier on the hub", once)
    .addOption(
      new Option("--predicted <file>", "predictions for the same documents")
        .argParser(once)
        .conflicts("model"),
    )
    .option("--strict", "in column files, an entity must open with B, S or U (default: conlleval's rule)");
  addSharedOptions(command, "print the scores as JSON, between 0 and 1")
    .addHelpText(
      "after",
      `${FILES_HELP}

Examples:
  nomen evaluate --gold test.conll --model model
  nomen evaluate --gold test.conll --predicted found.jsonl --json`,
    )
    .action(async (flags) => (await import("./commands/evaluate.js")).evaluate(flags, context));
}

function addDevices(program: Command): void {
  program
    .command("devices")
    .description("say which devices work on this machine, and how to get the others")
    .option("--json", "print the list as JSON")
    .action(async (flags) => (await import("./commands/devices.js")).devices(flags));
}

export function createProgram(context: Context): Command {
  const program = new Command("nomen")
    .description("Train an entity recogniser from a few labelled sentences, and find entities in text.")
    .version(createRequire(import.meta.url)("../package.json").version)
    .showHelpAfterError("(add --help to see the options)")
    .exitOverride();
  for (const add of [addTrain, addPredict, addEvaluate, addDevices]) add(program, context);
  return program;
}
