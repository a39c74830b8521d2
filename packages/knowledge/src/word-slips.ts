// Siblings are told apart by what a misspelling would forgive: Model X and Y, Rocky II and III, Pixel 8 and 8a.
import { editDistance } from "./edit-distance.js";
import { MOST_EDITS } from "./spelling-index.js";

const LONGEST_SHORT_WORD = 3;
const NUMERAL = /\p{N}|^m{0,3}(?:c[md]|d?c{0,3})(?:x[cl]|l?x{0,3})(?:i[xv]|v?i{0,3})$/u;

const isShort = (word: string): boolean => word.length <= LONGEST_SHORT_WORD;

/** Whether two names' folded words differ only in blanks, and in words that are neither short nor numerals. */
export function differBySlips(a: readonly string[], b: readonly string[]): boolean {
  if (a.length === 0 || b.length === 0) return a.length === b.length;
  return leads(a, b) || leads(b, a, 2);
}

/** Whether the first word of `a` stands for `fewest` or more of `b`'s, and the rest agree too. */
function leads(a: readonly string[], b: readonly string[], fewest = 1): boolean {
  for (let count = fewest; count <= b.length; count++) {
    if (standsFor(a[0]!, b.slice(0, count)) && differBySlips(a.slice(1), b.slice(count))) return true;
  }
  return false;
}

function standsFor(word: string, others: readonly string[]): boolean {
  const edits = editDistance([...word], [...others.join("")], MOST_EDITS);
  if (edits === 0) return true;
  const words = [word, ...others];
  if (edits > MOST_EDITS || words.some((each) => NUMERAL.test(each))) return false;
  // "Bnk" is short only by its slip.
  return !words.some(isShort) || (edits === 1 && words.length === 2 && !words.every(isShort));
}
