import { formatCelex } from "../celex.js";
import type { ActType, Citation } from "./citation.js";

const ELI =
  /(?:https?:\/\/)?(?:(?:data|eur-lex)\.europa\.eu\/)?\beli\/(reg|dir|dec)(_impl|_del|_framw)?\/(\d{4})\/(\d{1,4})(?!\d)(?:\(\d{1,2}\))?(?:\/[\w-]{1,20}){0,8}/gi;
/** In a URL, the colon before it may be escaped. */
const CELEX = /(?:3\d{4}[RLD]|6\d{4}[CTF][JOC])\d{4}\b(?<=(?:\b|%3A)\d{5}[A-Z]{1,2}\d{4})/g;
const TYPES: Record<string, ActType> = { R: "regulation", L: "directive", D: "decision" };
const LETTERS: Record<string, string> = { reg: "R", dir: "L", dec: "D" };

/** ELIs, and CELEX ids as they are. An ELI of a version, a corrigendum or an article stands for its act. */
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
  for (const { 0: id, index } of text.matchAll(CELEX)) {
    citations.push({ start: index, end: index + id.length, type: TYPES[id[5]!] ?? "case", id });
  }
  return citations;
}
