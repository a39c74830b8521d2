import type { Document, Random } from "@nomen/core";

/** How many new or changed labelled sentences start a round of training. */
export const ROUND_SENTENCES = 20;
/** The most that one round takes on. Labels that are brought in make several rounds, and so a curve. */
export const MOST_FRESH = 80;

const LEAST_PASSES = 100;
const FRESH_REPEATS = 3;
const REPLAYED = { least: 40, most: 200 };

/**
 * What a round trains on, once through, from the last round's weights: each fresh sentence a few times, and a
 * sample of the learnt ones, so that they are not forgotten. Its cost hardly grows with the number of labels.
 */
export function planRound(
  fresh: readonly Document[],
  learnt: readonly Document[],
  random: Random,
): Document[] {
  const wanted = Math.min(REPLAYED.most, Math.max(REPLAYED.least, Math.floor(learnt.length / 2)));
  const shuffled = random.shuffled(learnt);
  const replayed = repeat(shuffled, Math.min(wanted, 2 * shuffled.length));

  // A model keeps only the types of its training set.
  const types = new Set([...fresh, ...replayed].flatMap(typesIn));
  for (const document of shuffled) {
    if (typesIn(document).every((type) => types.has(type))) continue;
    replayed.push(document);
    for (const type of typesIn(document)) types.add(type);
  }
  const passes = Math.max(FRESH_REPEATS * fresh.length, LEAST_PASSES - replayed.length);
  return [...repeat(fresh, passes), ...replayed];
}

const typesIn = ({ entities = [] }: Document): string[] => entities.map(({ type }) => type);

function repeat<T>(items: readonly T[], length: number): T[] {
  return items.length === 0 ? [] : Array.from({ length }, (_, i) => items[i % items.length]!);
}
