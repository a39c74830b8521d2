import type { Command } from "commander";
import type { Context } from "../context.js";
import { addLinkingOptions } from "./linking.js";
import { addOutputOptions, outOption } from "./output.js";
import { queueOption } from "./queue.js";
import { addSharedOptions, once, precisionOption } from "./shared.js";

export function addPredict(program: Command, context: Context): void {
  const command = program
    .command("predict")
    .description("find entities, link them if asked, and print one JSON line for each document")
    .argument("[files...]", "files or folders: plain text, JSON lines, CSV and more (default: stdin)")
    .requiredOption("--model <folder|name>", "a trained model, or a token classifier on the hub", once)
    .addOption(precisionOption());
  addLinkingOptions(command);
  command.option("--citations", "add citations of EU law, with their CELEX ids");
  addOutputOptions(command).addOption(outOption());
  command.addOption(queueOption("have the workers on this Redis or Valkey server do the work"));
  addSharedOptions(command, "print one JSON array instead")
    .addHelpText(
      "after",
      `
Each entity has start, end, text, type and confidence. Offsets count UTF-16 units.
With --kb it has a link too: {id, confidence, candidates}, whose id is null for no entry.
A bad record is reported and skipped, and the exit code is then 2.

Examples:
  nomen predict --model model report.txt
  nomen predict --model model --to text report.txt
  nomen predict --model model --to label-studio --out tasks.json reports/
  nomen predict --model model --kb companies.kb --aliases report.txt
  nomen predict --model model --citations opinion.txt
  echo "The Rhine flows past Basel." | nomen predict --model dslim/bert-base-NER`,
    )
    .action(async (files, flags) => (await import("../commands/predict.js")).predict(files, flags, context));
}
