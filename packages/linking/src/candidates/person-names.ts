import type { Mention } from "@nomen/core";
import { foldName } from "@nomen/knowledge/internal";

const PERSON_TYPE =
  /^(per|pers|persons?|people|human|politician|scientist|researcher|writer|musicalartist)$/i;

export function isPersonType(type: string): boolean {
  return PERSON_TYPE.test(type);
}

/** A name longer than this is a recogniser's slip. */
const MOST_WORDS = 8;

/**
 * The person-name rule: "Clinton" means whoever "Bill Clinton" means in the same document.
 * @returns For each folded name that is part of longer names of persons, one mention of each of those.
 */
export function findFullNames(persons: readonly Mention[]): Map<string, Mention[]> {
  const byName = new Map(persons.map((mention) => [foldName(mention.text), mention]));
  const fullNames = new Map<string, Mention[]>();
  for (const [name, mention] of [...byName].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const words = name.split(" ");
    if (words.length > MOST_WORDS) continue;
    for (let start = 0; start < words.length; start++) {
      for (let end = start + 1; end <= words.length; end++) {
        const part = words.slice(start, end).join(" ");
        if (part !== name) fullNames.set(part, [...(fullNames.get(part) ?? []), mention]);
      }
    }
  }
  return fullNames;
}
