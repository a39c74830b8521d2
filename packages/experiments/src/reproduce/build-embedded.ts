import { existsSync } from "node:fs";
import { buildKnowledgeBase, type Entity } from "@nomen/knowledge";
import { type EmbedOptions, embedEntities } from "@nomen/linking";

/** A file that is there is whole, and embedding goes on where it stopped. */
export async function buildEmbedded(
  file: string,
  read: () => Promise<Entity[]>,
  options: EmbedOptions,
): Promise<void> {
  if (!existsSync(file)) await buildKnowledgeBase(file, await read(), { signal: options.signal });
  await embedEntities(file, options);
}
