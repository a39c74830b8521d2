import { type Bag, overlap } from "../bag.js";
import type { Memory } from "../memory.js";
import { type Columns, gaps, spread } from "./features.js";
import type { Site } from "./scene.js";

/** Near words that few of the candidates' descriptions have, which needs no counts of words from elsewhere. */
function tellingWords({ close, near }: Site, descriptions: readonly Bag[]): number[] {
  const sums = descriptions.map(() => 0);
  for (const term of near.keys()) {
    const holders = descriptions.map((description) => description.has(term));
    const count = holders.filter(Boolean).length;
    if (count === 0) continue;
    const weight = (close.has(term) ? 1 : 0.5) * Math.log((descriptions.length + 0.5) / (count + 0.5));
    for (const [index, holds] of holders.entries()) if (holds) sums[index]! += weight;
  }
  return sums.map(Math.log1p);
}

/** The words that a mention's context shares with each candidate's title and description. */
export function textEvidence(site: Site, memory: Memory): Columns {
  const descriptions = site.options.map(({ entry }) => memory.description(entry));
  const against = (context: Bag): number[] => descriptions.map((bag) => spread(overlap(context, bag)));
  const [close, near, far, whole] = [
    against(site.close),
    against(site.near),
    against(site.far),
    against(site.whole),
  ];
  const qualifiersIn = (context: Bag): number[] =>
    site.qualifiers.map((terms) => terms.filter((term) => context.has(term)).length / (terms.length || 1));
  return {
    textClose: close,
    textNear: near,
    textFar: far,
    textWhole: whole,
    textCloseGap: gaps(close),
    textNearGap: gaps(near),
    textFarGap: gaps(far),
    textWholeGap: gaps(whole),
    textTelling: tellingWords(site, descriptions),
    qualifiersNear: qualifiersIn(site.close),
    qualifiersFar: qualifiersIn(site.whole),
  };
}

/** How like the mention's context is to those that named each candidate, or its kind, in training. */
export function memoryEvidence({ options, qualifiers, near, far }: Site, memory: Memory): Columns {
  const against = (context: Bag): number[] =>
    options.map(({ id }) => spread(memory.likeness("entities", id, context)));
  const nearby = against(near);
  const likeness = new Map(
    [...new Set(qualifiers.flat())].map((term) => [term, spread(memory.likeness("qualifiers", term, far))]),
  );
  const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / (values.length || 1);
  return {
    contextsNear: nearby,
    contextsFar: against(far),
    contextsGap: gaps(nearby),
    qualifiersSeen: qualifiers.map((terms) =>
      mean(terms.map((term) => Math.log1p(memory.timesSeen("qualifiers", term)) / 4)),
    ),
    qualifiersBest: qualifiers.map((terms) => Math.max(0, ...terms.map((term) => likeness.get(term)!))),
    qualifiersMean: qualifiers.map((terms) => mean(terms.map((term) => likeness.get(term)!))),
  };
}
