import type { Span } from "@nomen/core";
import type { ActNoun } from "./act-nouns.js";
import { type Citation, fillGaps } from "./citation.js";
import { matchAt, pattern } from "./patterns.js";

const POINTER = pattern(
  String.raw`(?<=\b((?:[Tt]hat|[Tt]he (?:said|same|aforementioned|above-?mentioned)|[Jj]ene[rms]?|(?:[Dd]ie|[Dd]e[rms]) (?:vor)?genannten?|` +
    "[Dd](?:ie|er|es)selben?|(?:[Ll][ea]|du|au)dite?|(?:du|le|la) même|[Cc]e(?:tte)?|([Dd]iese[rms]?)) " +
    "(?:(?:[Ii]mplementing|[Dd]elegated|[Ff]ramework) )?))",
  "y",
);
/** An act's words for itself, which come between a reference and its act without parting them. */
const SELF = pattern(String.raw`(?<=\b(?:[Tt]his|présente?|vorliegenden?) )`, "y");
/** "…held that Regulation No 17 applies", "that regulation of prices is lawful". */
const NO_REFERENCE = pattern(String.raw`-| (?:of\b|N[or]\b|n ?[°o]|\[|\((?:E|CE|UE)|\d)`, "y");
/** Only a German act has these words, and there "diese Verordnung" is the act itself. */
const GERMAN_ACT = /[Gg]estützt auf den Vertrag/;
/** Well-known names that have no noun to notice them by. Going by an acronym's shape would take in "CPVO" and "COD". */
const NOUNLESS: Record<string, RegExp> = {
  regulation:
    /(?<!\()\b(?:GDPR|DS-?GVO|RGPD|REACH|D[SM]A|DORA|CRR|EMIR|MiFIR|MiCAR?|EuGVVO|eIDAS|(?:AI|Data|Governance|Services|Markets) Act|(?:Brussels|Brüssel|Bruxelles|Rome?|Dublin) I{1,3}a?)\b/,
  directive: /(?<!\()\b(?:MiFID|AIFMD|CRD|BRRD|CSRD|UCPD|PSD ?2|NIS ?2|Solvency II|MwStSystRL)\b/,
};
const REACH = 1500;

/**
 * "That Regulation" means the last regulation that was spoken of. If that one was not recognised, or was one of
 * several, the reference gets no link, and never that of an earlier act.
 * @param acts - The citations of acts, in order.
 * @param isAside - Whether an act is only part of another's title or history.
 */
export function findBackReferences(
  text: string,
  nouns: readonly ActNoun[],
  acts: readonly Citation[],
  isAside: (act: Span) => boolean,
): Citation[] {
  const references: Citation[] = [];
  const latest = new Map<string, Citation | undefined>();
  let mainType: string | undefined;
  const isGermanAct = GERMAN_ACT.test(text);
  for (const found of fillGaps<Citation | ActNoun>(acts, nouns)) {
    const { start, end, type } = found;
    if ("id" in found) {
      if (!isAside(found)) mainType = type;
      // An aside gives way only to the act that it belongs to.
      else if (mainType === type) continue;
      latest.set(type, found.continuesList ? undefined : found);
      continue;
    }
    const pointer = found.isPlural ? null : matchAt(POINTER, text, start);
    if (pointer?.[2] ? isGermanAct : matchAt(SELF, text, start)) continue;
    const act = latest.get(type);
    const isReference =
      pointer &&
      act?.id &&
      start - act.end < REACH &&
      !matchAt(NO_REFERENCE, text, end) &&
      !NOUNLESS[type]?.test(text.slice(act.end, start));
    const reference = isReference ? { start: start - pointer[1]!.length, end, type, id: act.id } : undefined;
    if (reference) references.push(reference);
    latest.set(type, reference);
  }
  return references;
}
