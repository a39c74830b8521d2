import { join } from "node:path";
import { idToTitle } from "../wikipedia-title.js";
import { poolByAlias, readAidaArchive, sortPages } from "./aida-archive.js";
import { readDescriptions } from "./read-descriptions.js";

export interface AidaEntity {
  /** The Wikipedia title, with underscores. */
  id: string;
  title: string;
  /** PER, ORG, GPE or UNK, as a classifier guessed it. */
  type: string;
  /** How many Wikipedia pages link to it. */
  popularity: number;
  /** The ids of the other entities that its page links to. */
  links: string[];
  /** The lower-cased mention strings whose pooled list holds it. */
  aliases: string[];
  text?: string;
}

/**
 * Every candidate of AIDA-CoNLL, in order of page id.
 * @param folder - The data folder, its `aida-candidates`, or the archive in that.
 */
export async function readAidaEntities(folder: string): Promise<AidaEntity[]> {
  const { file, pages, listings } = await readAidaArchive(folder);
  const descriptions = await readDescriptions(join(file, "..", ".."));
  const entities = new Map<number, AidaEntity>();
  for (const pageId of sortPages(pages.keys())) {
    const { id, type, inCount, links } = pages.get(pageId)!;
    const text = descriptions.get(id);
    entities.set(pageId, {
      id,
      title: idToTitle(id),
      type: type === "UKN" ? "UNK" : type,
      popularity: inCount,
      links: sortPages(links).flatMap((link) => (link === pageId ? [] : (pages.get(link)?.id ?? []))),
      aliases: [],
      ...(text && { text }),
    });
  }
  for (const [alias, pool] of poolByAlias(listings.values())) {
    for (const pageId of pool) entities.get(pageId)!.aliases.push(alias);
  }
  for (const { aliases } of entities.values()) aliases.sort();
  return [...entities.values()];
}
