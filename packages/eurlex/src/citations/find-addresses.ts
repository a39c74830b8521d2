import { formatCelex } from "../celex.js";
import type { ActType, Citation } from "./citation.js";

const ELI =
  /(?:https?:\/\/)?(?:(?:data|eur-lex)\.europa\.eu\/)?\beli\/(reg|dir|dec)(_impl|_del|_framw)?\/(\d{4})\/(\d{1,4})(?!\d)(?:\(\d{1,2}\))?(?:\/[\w-]{1,20}){0,8}/gi;
/** In a URL, the colon before it may be escaped. */
const CELEX =
  /(?:[03](\d{4}[RLDF]\d{4})|6\d{4}[CTF][JOCV]\d{4}|1\d{4}[EMP]\d{3})(?<=(?:\b|%3A)\d{5}[A-Z]{1,2}\d{3,4})(?:-\d{8}|R\(\d\d\))?(?!\w)/g;
const TYPES: Record<string, ActType> = { R: "regulation", L: "directive", D: "decision", F: "decision" };
const LETTERS: Record<string, string> = { reg: "R", dir: "L", dec: "D" };

/** ELIs, and CELEX ids. That of an act's version, corrigendum or article stands for the act. */
export function findAddresses(text: string): Citation[] {
  const citations: Citation[] = [];
  for (const { 0: whole, 1: kind, 2: variety, 3: year, 4: number, index } of text.matchAll(ELI)) {
    // Member States have ELIs too, under their own hosts.
    if (text[index - 1] === "/" && /^eli/i.test(whole)) continue;
    const letter = LETTERS[kind!.toLowerCase()]!;
    const id = formatCelex(
      3,
      Number(year),
      variety?.toLowerCase() === "_framw" ? "F" : letter,
      Number(number),
    );
    citations.push({ start: index, end: index + whole.length, type: TYPES[letter]!, id });
  }
  for (const { 0: whole, 1: act, index } of text.matchAll(CELEX)) {
    const type = act ? TYPES[act[4]!]! : whole.startsWith("6") ? "case" : "treaty-article";
    citations.push({ start: index, end: index + whole.length, type, id: act ? `3${act}` : whole });
  }
  return citations;
}
