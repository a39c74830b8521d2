import type { Lexicon } from "./common-words.js";
import type { NameMatch } from "./match-names.js";

/** A `doubtful` match has a capital that its place explains. It counts if the text has that name for sure elsewhere. */
export type Verdict = "name" | "doubtful" | "word";

/** After these, a capital is owed to the place: "Note: Open the lid". */
const ENDS_CLAUSE = /^[:•*>|\p{Sentence_Terminal}]$/u;
const OPENING_QUOTE = /^["“„«‘]$/;
/** German gives every noun a capital, but seldom gives a name a number, an article, or an adjective, which ends alike. */
const BEFORE_GERMAN_NOUN = /^(\d.*|das|[mdsk]?ein|ihr|am|im|beim|vom|zum|zur|ins|\p{L}+e[mnrs]?)$/u;

/** Every language has many words and abbreviations of two letters, which no list holds. */
const isShort = (word: string): boolean => /^(\p{Lo}|(\p{Ll}\.?){1,2})$/u.test(word);
const hasAccents = (text: string): boolean => /[\u0300-\u036f]/.test(text.normalize("NFD"));

/** Whether words that spell a name are meant as one. Only common words need a sign, which is how they are written. */
export function judgeName(match: NameMatch, sentence: readonly string[], lexicon: Lexicon): Verdict {
  const { first, last, names } = match;
  const written = sentence.slice(first, last + 1).filter((word) => /[\p{L}\p{N}]/u.test(word));
  const whole = written.join(" ");
  if (!/\p{L}/u.test(whole)) return "word";
  const hasCapital = /\p{Lu}/u.test(whole);
  // Writers drop a name's accents, but to add some makes another word: "marcó" is not Marco.
  if (!hasCapital && hasAccents(whole) && !names.some(({ name }) => hasAccents(name))) return "word";

  // A Chinese word is several of a sentence's.
  const words = /^\p{sc=Han}/u.test(whole) ? [written.join("")] : written.map((word) => word.toLowerCase());
  const content = words.filter((word) => !lexicon.functionWords.has(word) && !isShort(word));
  if (content.length > 1 || content.some((word) => !lexicon.isCommon(word))) return "name";
  if (content.length === 0) return hasCapital ? judgeCapitals(match, whole, sentence, lexicon) : "word";
  // A list that writes "cancer" in lower case means the common word, and a script without capitals can give no sign.
  if (!/\p{LC}/u.test(whole) || names.some(({ name, isTerm }) => isTerm && name === whole.toLowerCase()))
    return "name";
  return hasCapital ? judgeCapitals(match, whole, sentence, lexicon, content[0]) : "word";
}

/** @param content - Its one word that is no function word, if it has one. */
function judgeCapitals(
  { first, last, names }: NameMatch,
  whole: string,
  sentence: readonly string[],
  lexicon: Lexicon,
  content?: string,
): Verdict {
  const mayBeName = content !== undefined || (whole !== "I" && names.some(({ name }) => name === whole));
  const neighbours = [first - 1, last + 1];
  if (whole.length > 1 && !/\p{Ll}/u.test(whole)) {
    if (!mayBeName) return "word";
    const isShouted = neighbours.some((at) => /^\p{Lu}{2,}$/u.test(sentence[at] ?? ""));
    return !isShouted ? "name" : content ? "doubtful" : "word";
  }
  if (/.\p{Lu}/u.test(whole)) return "name";
  if (!mayBeName) return "word";

  const isGerman = lexicon.language === "german";
  const isTitled = (at: number): boolean =>
    /^\p{Lu}\p{Ll}/u.test(sentence[at] ?? "") && !opensClause(sentence, at);
  // A headline, or a part of a longer name: "Bill Gates".
  if (!isGerman && neighbours.some(isTitled)) return "word";
  if (opensClause(sentence, first))
    return !content ? "word" : lexicon.frequent.has(content) ? "doubtful" : "name";
  return isGerman && BEFORE_GERMAN_NOUN.test(sentence[first - 1]!.toLowerCase()) ? "word" : "name";
}

function opensClause(sentence: readonly string[], at: number): boolean {
  if (sentence[at - 2] === "," && OPENING_QUOTE.test(sentence[at - 1]!)) return true;
  let before = at - 1;
  while (before >= 0 && !/\p{L}/u.test(sentence[before]!) && !ENDS_CLAUSE.test(sentence[before]!)) before--;
  return before < 0 || ENDS_CLAUSE.test(sentence[before]!);
}
