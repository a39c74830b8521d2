import type { Span } from "@nomen/core";
import { type ListedName, NameIndex } from "@nomen/knowledge";
import type { Sentence } from "@nomen/tokenization";

/** Words of a sentence that spell a name, whether or not they are meant as one. */
export interface NameMatch extends Span {
  /** The indexes of its first and last word. */
  first: number;
  last: number;
  key: string;
  names: readonly ListedName[];
}

const MOST_WORDS = 30;
/** "GmbH & Co. KG" and "Sp. z o.o.", with their punctuation. */
const MOST_FORM_WORDS = 8;
const MOST_KNOWN_WORDS = 200_000;
const HAS_LETTER = /[\p{L}\p{N}]/u;
const SIGNS = /^[+#]+$/;
/** Lists and texts differ freely in these, but a comma or a bracket parts two names. */
const SOFT_PUNCTUATION = /^[-‐‑–.&®™]$/;
const EDGES = /^([^\p{L}\p{N}]*).*[\p{L}\p{N}\p{M}]([^\p{L}\p{N}\p{M}]*)$/su;

/** What is known of a word whatever its neighbours. Most of a text's words recur, and start no name. */
interface Word {
  /** With its signs. */
  length: number;
  /** Empty for punctuation. */
  key: string;
  /** As `NameIndex.get` gives them. */
  names: readonly ListedName[] | undefined;
  /** The end of "they're" or "don't". */
  isClitic: boolean;
  /** The start of "l'Europe". */
  isElided: boolean;
}

const knownWords = new WeakMap<NameIndex, Map<string, Word>>();

/**
 * A word with the signs that end it, which are words of their own in a sentence. Those of "Notepad++" always
 * belong to it, but a lone + may mean "or later", so it belongs only where the list has that word.
 */
function withSigns({ words, offsets }: Sentence, at: number, index: NameIndex): string {
  const touches = (next: number): boolean => offsets[next]?.start === offsets[next - 1]!.end;
  let end = at + 1;
  if (!HAS_LETTER.test(words[at]!)) return words[at]!;
  while (touches(end) && SIGNS.test(words[end]!)) end++;
  if (touches(end) && HAS_LETTER.test(words[end]!)) return words[at]!;
  const signed = words.slice(at, end).join("");
  return /\p{L}(\+\+|#)$/u.test(signed) || index.hasSignedWord(NameIndex.keyOf(signed)) ? signed : words[at]!;
}

function readWords(sentence: Sentence, index: NameIndex): Word[] {
  const known = knownWords.get(index) ?? new Map<string, Word>();
  knownWords.set(index, known);
  return sentence.words.map((bare, at, words) => {
    const next = at + 1 < words.length ? words[at + 1]![0] : "";
    const written = next === "+" || next === "#" ? withSigns(sentence, at, index) : bare;
    if (known.size === MOST_KNOWN_WORDS) known.clear();
    let word = known.get(written);
    if (word) return word;
    // A long slice would keep its whole document in memory.
    const text = written.length > 12 ? Buffer.from(written).toString() : written;
    const key = HAS_LETTER.test(text) || text === "&" ? NameIndex.keyOf(text) : "";
    const [isClitic, isElided] = [/^(['’].|n['’]t$)/i.test(text), /.['’]$/.test(text)];
    word = { length: text.length, key, names: index.get(key), isClitic, isElided };
    known.set(text, word);
    return word;
  });
}

/** Every run of a sentence's words that spells a name, from left to right and longest first. */
export function matchNames(sentence: Sentence, index: NameIndex): NameMatch[] {
  const { offsets } = sentence;
  const words = readWords(sentence, index);
  // "McDonald's" and "L'Oréal" are two words in a text, and one in a name's key.
  const isJoined = (at: number): boolean =>
    at < words.length && (words[at]!.isClitic || words[at - 1]!.isElided);
  const matches: NameMatch[] = [];
  for (let first = words.length - 1; first >= 0; first--) {
    let { key, names: listed, isClitic } = words[first]!;
    if (key === "" || isClitic) continue;
    let punctuation = "";
    for (let last = first; last < first + MOST_WORDS && (listed || isJoined(last + 1)); ) {
      if (listed?.length) {
        const names = punctuation ? listed.filter(({ name }) => hasAll(name, punctuation)) : listed;
        const end = offsets[last]!.end + words[last]!.length - sentence.words[last]!.length;
        const match = { start: offsets[first]!.start, end, first, last, key, names };
        if (names.length > 0) matches.push(withLegalForm(match, sentence, words, index));
      }
      while (words[++last]?.key === "")
        if (!SOFT_PUNCTUATION.test(sentence.words[last]!)) punctuation += sentence.words[last];
      if (last === words.length) break;
      if (isJoined(last)) punctuation += "'";
      key += isJoined(last) ? words[last]!.key : ` ${words[last]!.key}`;
      listed = index.get(key);
    }
  }
  return matches.reverse();
}

const hasAll = (name: string, marks: string): boolean =>
  [...straighten(marks)].every((mark) => straighten(name).includes(mark));
const straighten = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/** Takes in a legal form that the list lacks. One in lower case is more likely a word: "as", "company", "limited". */
function withLegalForm(
  match: NameMatch,
  { words, offsets }: Sentence,
  read: readonly Word[],
  index: NameIndex,
): NameMatch {
  let longest = match;
  let form = "";
  for (let last = match.last + 1; last < Math.min(words.length, match.last + MOST_FORM_WORDS); last++) {
    const [word, own] = [words[last]!, read[last]!.key];
    if (word === "," || word === ".") continue;
    if (own === "" || (form === "" && !index.mayStartLegalForm(own))) break;
    form = form === "" ? own : `${form} ${own}`;
    if (word !== word.toLowerCase() && index.isLegalForm(match.key, form, match.names[0]!))
      longest = { ...match, last, end: offsets[last]!.end };
  }
  return longest;
}

/** With the punctuation that a name starts or ends in, where the text has it too: ".NET", "Yahoo!". */
export function withOwnPunctuation({ start, end, names }: NameMatch, text: string): Span {
  for (const { name } of names) {
    const [, before = "", after = ""] = EDGES.exec(name) ?? [];
    // The full stop of "Acme, Inc." is not that of a sentence that ends in "Acme".
    const ending = name.slice(-after.length - 2).toLowerCase();
    const hasAfter = after !== "" && text.slice(end - 2, end + after.length).toLowerCase() === ending;
    const hasBefore = before !== "" && text.endsWith(before, start);
    if (hasBefore || hasAfter)
      return { start: start - (hasBefore ? before.length : 0), end: end + (hasAfter ? after.length : 0) };
  }
  return { start, end };
}
