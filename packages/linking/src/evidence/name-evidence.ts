import type { Columns } from "./features.js";
import type { Site } from "./scene.js";

function trigrams(name: string): Set<string> {
  const padded = ` ${name} `;
  return new Set(Array.from(name, (_, start) => padded.slice(start, start + 3)));
}

function shareIn(words: readonly string[], others: readonly string[]): number {
  return words.filter((word) => others.includes(word)).length / words.length;
}

/** `names` are those of all the mentions around. */
export function nameEvidence({ name, options }: Site, names: ReadonlySet<string>): Columns {
  const entries = options.map(({ entry }) => entry);
  const [words, own] = [name.split(" "), trigrams(name)];
  const titles = entries.map(({ unqualifiedName }) => unqualifiedName.split(" "));
  return {
    sameName: entries.map((entry) => Number(entry.name === name)),
    sameUnqualified: entries.map(({ unqualifiedName }) => Number(unqualifiedName === name)),
    nameInTitle: titles.map((title) => shareIn(words, title)),
    titleInName: titles.map((title) => shareIn(title, words)),
    spelling: entries.map(({ unqualifiedName }) => {
      const other = trigrams(unqualifiedName);
      return (2 * [...own].filter((trigram) => other.has(trigram)).length) / (own.size + other.size || 1);
    }),
    initials: titles.map((title) => {
      const initials = title.filter((word) => word.length > 3).map((word) => word[0]);
      return Number(initials.length > 1 && initials.join("") === words.join(""));
    }),
    titleIsMentioned: entries.map(({ unqualifiedName }) =>
      Number(unqualifiedName.length > name.length && names.has(unqualifiedName)),
    ),
  };
}
