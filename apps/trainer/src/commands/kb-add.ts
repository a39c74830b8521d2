import { addEntities, openKnowledgeBase } from "@nomen/knowledge";
import type { Context } from "../context.js";
import { type SourceFlags, writeFromSource } from "./kb-source.js";

export async function kbAdd(flags: SourceFlags & { kb: string }, context: Context): Promise<void> {
  await writeFromSource(addEntities, "Added", flags.kb, flags, context);
  const knowledgeBase = openKnowledgeBase(flags.kb);
  if (knowledgeBase.wordVectors)
    context.status.say(`to give them vectors too, run: nomen kb embed --kb ${flags.kb}`);
  knowledgeBase.close();
}
