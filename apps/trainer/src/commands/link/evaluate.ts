import type { Command } from "commander";
import type { Context } from "../../context.js";
import { keepKnownLinks } from "../../models/known-links.js";
import { addSharedOptions } from "../../options/compute.js";
import { withInput } from "../../options/input.js";
import { skipUnknownOption } from "../../options/linking.js";
import { print, printJson } from "../../terminal/print.js";
import { linkScoreTable } from "../../terminal/tables.js";
import { addLinkerOptions, LINKS_HELP, type LinkerFlags, readLinked, withLinker } from "./shared.js";

export function define(command: Command, context: Context): void {
  command.argument("<file>", "linked mentions");
  addSharedOptions(addLinkerOptions(command).addOption(skipUnknownOption()), "print the scores as JSON")
    .addHelpText(
      "after",
      `${LINKS_HELP}
Published accuracies always link, so compare with them at --threshold 0.

Example:
  nomen link evaluate --kb things.kb --linker linker test.jsonl`,
    )
    .action((file, flags) => linkEvaluate(file, withInput(flags), context));
}

async function linkEvaluate(file: string, flags: LinkerFlags, context: Context): Promise<void> {
  const { status, signal } = context;
  const gold = await readLinked(file, flags, context, true);
  const scores = await withLinker(flags, context, (linker, knowledgeBase) => {
    keepKnownLinks(gold, knowledgeBase, flags, context);
    return linker.evaluate(gold, {
      threshold: flags.threshold,
      signal,
      onProgress: ({ documents, totalDocuments }) => status.advance("linking", documents, totalDocuments),
    });
  });
  await (flags.json ? printJson(scores) : print(linkScoreTable(scores)));
}
