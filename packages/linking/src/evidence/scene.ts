import { foldName } from "@nomen/knowledge/internal";
import { type Bag, countTerms, termsOf, weigh } from "../bag.js";
import type { Choice } from "../candidates/select-candidates.js";
import { type Memory, qualifiersOf } from "../memory.js";
import type { Passage } from "../passage.js";

/** Terms either side of a mention, and of all the mentions that are linked together. */
export const REACH = { close: 6, near: 20, far: 60, whole: 300 };

/** A mention among its words. Its bags are weighed, and hold none of its own terms. */
export interface Site extends Choice, Record<keyof typeof REACH, Bag> {
  /** Folded. */
  name: string;
  terms: readonly string[];
  /** For each option, the terms of its title that the mention leaves out. */
  qualifiers: string[][];
}

export function locate(choices: readonly Choice[], passage: Passage, { rarity }: Memory): Site[] {
  const mentions = choices.map(({ mention }) => mention);
  const whole = weigh(countTerms(passage.across("terms", mentions, REACH.whole)), rarity);
  return choices.map(({ mention, options }) => {
    const terms = termsOf(mention.text);
    // A name's own words would match every candidate, and most those with the shortest text.
    const withoutName = (bag: Bag): Bag => {
      for (const term of terms) bag.delete(term);
      return bag;
    };
    const within = (reach: number): Bag =>
      weigh(withoutName(countTerms(passage.around("terms", mention, reach))), rarity);
    return {
      mention,
      options,
      name: foldName(mention.text),
      terms,
      qualifiers: options.map(({ entry }) => qualifiersOf(entry, terms)),
      close: within(REACH.close),
      near: within(REACH.near),
      far: within(REACH.far),
      whole: withoutName(new Map(whole)),
    };
  });
}
