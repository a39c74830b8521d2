import { buildKnowledgeBase } from "@nomen/knowledge";
import type { Context } from "../context.js";
import { type SourceFlags, writeFromSource } from "./kb-source.js";

export function kbBuild(flags: SourceFlags & { out: string }, context: Context): Promise<void> {
  return writeFromSource(buildKnowledgeBase, "Wrote", flags.out, flags, context);
}
