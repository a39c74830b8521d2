// Every repeat in this folder's patterns has a bound, and so has every look back: that keeps the time linear.

/** The blanks inside a citation, which may wrap over a line. */
const GAP = String.raw`\s{1,12}`;
const MAYBE_GAP = String.raw`\s{0,12}`;
/** `\b` knows no accents. */
export const LETTER = "A-Za-zÀ-ÖØ-öø-ž";
export const CAPITAL = "A-ZÀ-ÖØ-ÞĆČĎĐĢĶĽŁŘŚŞŠŢŹŻŽ";
export const WORD_END = String.raw`(?![${LETTER}\d])`;
export const AND = "(?:and/or|and|or|to|und|oder|sowie|bis|et|ou|à|&)";
/** What lies between two members of a list. */
export const LIST_JOINT = `(?:(?:${MAYBE_GAP},)?${GAP}${AND}${GAP}|${MAYBE_GAP},${MAYBE_GAP})`;
/** Who adopted an act, as it follows the number. */
export const AUTHOR =
  "(?:of the (?:European Parliament and (?:of )?the Council|Council|Commission|European Central Bank)|" +
  "des Europäischen Parlaments und des Rates|des Rates|der Kommission|" +
  "du Parlement européen et du Conseil|du Conseil|de la Commission)";
export const FOOTNOTE_CALL = String.raw`\( ?\*?\d{1,3} ?\)`;

/** A pattern in which a plain space stands for {@link GAP}, and " ?" for {@link MAYBE_GAP}. */
export function pattern(source: string, flags = ""): RegExp {
  return new RegExp(source.replaceAll(" ?", MAYBE_GAP).replaceAll(" ", GAP), flags);
}

/** The match of a sticky pattern at `index`. One that is all look-behind reads backwards from there. */
export function matchAt(sticky: RegExp, text: string, index: number): RegExpExecArray | null {
  sticky.lastIndex = index;
  return sticky.exec(text);
}
