import type { Context } from "../context.js";
import { keepKnownLinks } from "../known-links.js";
import { print, printJson } from "../output.js";
import { type LinkerFlags, readLinked, withLinker } from "./link-open.js";
import { linkScoreTable } from "./link-score-table.js";

export async function linkEvaluate(file: string, flags: LinkerFlags, context: Context): Promise<void> {
  const { status, signal } = context;
  const gold = await readLinked(file, flags, context);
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
