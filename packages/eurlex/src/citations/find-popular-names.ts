import type { Span } from "@nomen/core";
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
const COMPOUND = /^(?!Durchführungs|Änderungs)\p{Lu}\p{L}{4,}richtlinie$/u;
const NUMBERED = pattern(String.raw` ?(?:No\b|\(E|\d)`, "y");
const TO_BRACKETED = pattern(String.raw` \((?:(?:Council|Commission) )?`, "y");

/**
 * Acts named as people do, "the Habitats Directive". Only a knowledge base can settle one, unless the text puts
 * one number after it somewhere: "the Habitats Directive (92/43/EEC)".
 */
export function findPopularNames(
  text: string,
  nouns: readonly ActNoun[],
  numbered: readonly Citation[],
): Citation[] {
  const actAt = new Map(numbered.map((act) => [act.start, act]));
  const ids = new Map<string, string | null>();
  const keyOf = ({ start, end }: Span): string => text.slice(start, end).replace(/\s+/g, " ");
  const names = nouns.flatMap((noun): Citation[] => {
    const { end, type } = noun;
    const start = startOfName(text, noun);
    if (start === undefined) return [];
    const bracket = matchAt(TO_BRACKETED, text, end);
    const act = actAt.get(noun.start) ?? (bracket && actAt.get(end + bracket[0].length));
    const key = keyOf({ start, end });
    if (act?.type === type) ids.set(key, ids.has(key) && ids.get(key) !== act.id ? null : act.id);
    return matchAt(NUMBERED, text, end) ? [] : [{ start, end, type, id: null }];
  });
  return names.map((name) => ({ ...name, id: ids.get(keyOf(name)) ?? null }));
}

function startOfName(text: string, { start, end }: ActNoun): number | undefined {
  const word = text.slice(start, end);
  if (COMPOUND.test(word)) return start;
  const modifiers = (word === "Regulation" || word === "Directive") && matchAt(MODIFIERS, text, start)?.[1];
  return modifiers && !NO_NAME.test(modifiers) ? start - modifiers.length : undefined;
}
