import type { Command } from "commander";
import type { Context } from "../context.js";
import { addCheckpointOptions } from "./checkpoints.js";
import { linkerOption, skipUnknownOption, thresholdOption, topOption, wordVectorsOption } from "./linking.js";
import { addSharedOptions, once, wholeNumber } from "./shared.js";

const LINKS_HELP = `
Mentions are JSON lines: {"text": …, "entities": [{"start": 0, "end": 5, "link": {"id": "Q90"}}]}.
A null id means that there is no entry, and a mention may bring "candidates": [{"id": …, "prior": …}].
AIDA, WNED and deep-ed files are read too. A file may be gzipped, and "-" is stdin.`;

function addKbOptions(command: Command): Command {
  return command.requiredOption("--kb <file>", "the knowledge base", once).addOption(wordVectorsOption());
}

function addLinkerOptions(command: Command): Command {
  return addKbOptions(command).addOption(linkerOption()).addOption(thresholdOption());
}

function addTrain(link: Command, context: Context): void {
  const command = addKbOptions(
    link.command("train").description("train a linker on mentions with known links"),
  )
    .requiredOption("--train <file>", "linked mentions", once)
    .requiredOption("--out <folder>", "where to save the linker", once)
    .option("--dev <file>", "linked mentions to stop and calibrate on (default: a tenth of --train)", once)
    .addOption(skipUnknownOption())
    .option("--recipe <name>", "default, local (attention) or global (CRF)")
    .option("--schedule <name>", "for local and global: short (the default) or paper")
    .option("--from <folder>", "a linker to continue from, even one for another knowledge base", once)
    .option("--tune <part>", "with --from: all (the default) or output")
    .option("--epochs <n>", "the most passes over the training set (default: by its size)", wholeNumber(1))
    .option("--seed <n>", "the same seed gives the same linker (default: 0)", wholeNumber(0))
    .option("--config <file>", "further settings, as JSON; flags override it", once);
  addSharedOptions(addCheckpointOptions(command), "print the result as JSON")
    .addHelpText(
      "after",
      `${LINKS_HELP}

Examples:
  nomen link train --kb things.kb --train linked.jsonl --out linker
  nomen link train --kb cases.kb --train cases.jsonl --from linker --tune output --out legal-linker`,
    )
    .action(async (flags) => (await import("../commands/link-train.js")).linkTrain(flags, context));
}

function addPredict(link: Command, context: Context): void {
  const command = link
    .command("predict")
    .description("link given mentions, and print one JSON line for each document")
    .argument("[files...]", "documents with mentions (default: stdin)");
  addLinkerOptions(command).addOption(topOption());
  addSharedOptions(command, "print one JSON array instead")
    .addHelpText(
      "after",
      `${LINKS_HELP}
Each mention gets a link with id, title, confidence and candidates. Links in the input are not read.

Example:
  nomen link predict --kb things.kb --linker linker mentions.jsonl`,
    )
    .action(async (files, flags) =>
      (await import("../commands/link-predict.js")).linkPredict(files, flags, context),
    );
}

function addEvaluate(link: Command, context: Context): void {
  const command = link
    .command("evaluate")
    .description("link mentions whose links are known, and score the result")
    .argument("<file>", "linked mentions");
  addSharedOptions(addLinkerOptions(command).addOption(skipUnknownOption()), "print the scores as JSON")
    .addHelpText(
      "after",
      `${LINKS_HELP}
Published accuracies always link, so compare with them at --threshold 0.

Example:
  nomen link evaluate --kb things.kb --linker linker test.jsonl`,
    )
    .action(async (file, flags) =>
      (await import("../commands/link-evaluate.js")).linkEvaluate(file, flags, context),
    );
}

export function addLink(program: Command, context: Context): void {
  const link = program.command("link").description("link given mentions to a knowledge base");
  for (const add of [addTrain, addPredict, addEvaluate]) add(link, context);
}
