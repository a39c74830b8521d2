import type { Span } from "@nomen/core";
import type { ActType } from "./citation.js";
import { LETTER, matchAt, WORD_END } from "./patterns.js";

/** A word for a kind of act, whole: "Regulations", "Durchführungsverordnung", "décision". */
export interface ActNoun extends Span {
  type: ActType;
  isPlural: boolean;
}

const NOUN = new RegExp(
  "(?:(regulation|r[èe]glement|verordnung)|(directive|richtlinie)|(d[ée]cision|entscheidung|beschl[uü](?:ss|ß)))" +
    `(s|es|en|e|n)?${WORD_END}`,
  "gi",
);
/** "DurchführungsVO" counts, but not the national "StVO", nor the German word "dir". */
const ABBREVIATION = /(?:(VO(?<=(?:\b|[a-z]{4})..)|\b[Rr](?:eg|ègl)\.?)|\b(RL|Dir\.?|dir\.))(?=\s)/g;
const COMPOUND_START = new RegExp(`(?<=([${LETTER}]{0,40}))`, "y");

export function findActNouns(text: string): ActNoun[] {
  return [...text.matchAll(NOUN), ...text.matchAll(ABBREVIATION)]
    .map((match): ActNoun => {
      const [word, regulation, directive, , ending] = match;
      return {
        start: match.index - matchAt(COMPOUND_START, text, match.index)![1]!.length,
        end: match.index + word.length,
        type: regulation ? "regulation" : directive ? "directive" : "decision",
        isPlural: ending !== undefined && ending.toLowerCase() !== "es",
      };
    })
    .sort((a, b) => a.start - b.start);
}
