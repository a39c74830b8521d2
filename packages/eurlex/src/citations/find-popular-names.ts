import type { ActNoun } from "./act-nouns.js";
import type { Citation } from "./citation.js";
import { matchAt, pattern } from "./patterns.js";

const MODIFIERS = pattern(
  String.raw`(?<=\b[Tt]he ((?:(?:e-?)?[A-Z][\w-]{0,20} )(?:(?:[A-Z\d][\w-]{0,20}|and) ){0,4}))`,
  "y",
);
/** Words that say who made an act or where it is, and not which it is. */
const NO_NAME =
  /^(?:(?:Council|Commission|European|Parliament|Union|Community|EU|EC|EEC|Implementing|Delegated)\s+)+$|\b(?:This|That|UN|UNECE|ECE|Annex|Treaty|and\s+$)|(?:Council|Commission)\s+$/;
const COMPOUND = /^\p{Lu}\p{L}{4,}richtlinie$/u;
const NUMBERED = pattern(String.raw` ?(?:No\b|\(E|\d)`, "y");

/** Acts named as people do, "the Habitats Directive", which only a knowledge base can settle. */
export function findPopularNames(text: string, nouns: readonly ActNoun[]): Citation[] {
  return nouns.flatMap(({ start, end, type }): Citation[] => {
    const word = text.slice(start, end);
    if (COMPOUND.test(word)) return [{ start, end, type, id: null }];
    if ((word !== "Regulation" && word !== "Directive") || matchAt(NUMBERED, text, end)) return [];
    const modifiers = matchAt(MODIFIERS, text, start)?.[1];
    return modifiers && !NO_NAME.test(modifiers)
      ? [{ start: start - modifiers.length, end, type, id: null }]
      : [];
  });
}
