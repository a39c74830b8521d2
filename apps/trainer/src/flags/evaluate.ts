import { type Command, Option } from "commander";
import type { Context } from "../context.js";
import { addLinkingOptions, skipUnknownOption } from "./linking.js";
import { addSharedOptions, FILES_HELP, once, precisionOption } from "./shared.js";

export function addEvaluate(program: Command, context: Context): void {
  const command = program
    .command("evaluate")
    .description("score a model, or saved predictions, against a labelled file")
    .requiredOption("--gold <file>", "the right answers", once)
    .option("--model <folder|name>", "a trained model, or a token classifier on the hub", once)
    .addOption(
      new Option("--predicted <file>", "predictions for the same documents; their format is always detected")
        .argParser(once)
        .conflicts("model"),
    )
    .addOption(precisionOption().conflicts("predicted"))
    .option("--strict", "in column files, an entity must open with B, S or U (default: conlleval's rule)");
  addLinkingOptions(command, ["predicted"], [skipUnknownOption()]);
  addSharedOptions(command, "print the scores as JSON, between 0 and 1")
    .addHelpText(
      "after",
      `${FILES_HELP}

Where the gold and the predictions both have links, those are scored too, by exact span and id.

Examples:
  nomen evaluate --gold test.conll --model model
  nomen evaluate --gold test.conll --predicted found.jsonl --json
  nomen evaluate --gold aida:b --model dslim/bert-base-NER --kb aida.kb --linker linker --skip-unknown`,
    )
    .action(async (flags) => (await import("../commands/evaluate.js")).evaluate(flags, context));
}
