import type { Mention } from "@nomen/core";

/** How many unlabelled sentences each new model reads, to choose the next round from. */
export const POOL_SENTENCES = 80;

/** A model has no doubts about an entity that it overlooks, so one sentence in this many is taken as it comes. */
const RANDOM_EVERY = 4;
/** Two sentences are alike when they share this much of their words. */
const ALIKE = 0.6;

/** The number of a sentence's predicted entities that the model expects to be wrong. */
export function uncertainty(entities: readonly Mention[]): number {
  return entities.reduce((sum, { confidence = 1 }) => sum + 1 - confidence, 0);
}

/** Puts the least certain first. `pool` is in a random order, with a model's entities. */
export function orderByUncertainty<T extends { entities: readonly Mention[] }>(pool: readonly T[]): T[] {
  const sorted = pool.toSorted((a, b) => uncertainty(b.entities) - uncertainty(a.entities));
  const ordered = new Set<T>();
  while (ordered.size < pool.length) {
    const source = (ordered.size + 1) % RANDOM_EVERY === 0 ? pool : sorted;
    ordered.add(source.find((each) => !ordered.has(each))!);
  }
  return [...ordered];
}

/** Keeps the order, but puts last each sentence that is like an earlier one, or like one of `seen`. */
export function preferVaried<T extends { text: string }>(
  sentences: readonly T[],
  seen: readonly { text: string }[],
): T[] {
  const earlier = seen.map(({ text }) => wordsOf(text));
  const [varied, alike]: [T[], T[]] = [[], []];
  for (const sentence of sentences) {
    const words = wordsOf(sentence.text);
    (earlier.some((other) => areAlike(words, other)) ? alike : varied).push(sentence);
    earlier.push(words);
  }
  return [...varied, ...alike];
}

/** Numbers all count as one word, since a template's copies often differ in nothing else. */
function wordsOf(text: string): Set<string> {
  return new Set(
    text
      .toLowerCase()
      .replace(/\d+/g, "0")
      .match(/[\p{L}\p{M}\p{N}]+/gu),
  );
}

function areAlike(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared >= ALIKE * (a.size + b.size - shared);
}
