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
const MOST_KEPT_KEYS = 200_000;
const HAS_LETTER = /[\p{L}\p{N}]/u;
const APOSTROPHE = /['’]/;
/** Lists and texts differ freely in these, but a comma or a bracket parts two names. */
const SOFT_PUNCTUATION = /^[-‐‑–.&®™]$/;
const EDGES = /^([^\p{L}\p{N}]*).*[\p{L}\p{N}\p{M}]([^\p{L}\p{N}\p{M}]*)$/su;

const keys = new Map<string, string>();

/** Empty for punctuation. */
function keyOf(word: string): string {
  let key = keys.get(word);
  if (key === undefined) {
    if (keys.size === MOST_KEPT_KEYS) keys.clear();
    key = HAS_LETTER.test(word) || word === "&" ? NameIndex.keyOf(word) : "";
    // A slice would keep its whole document in memory.
    keys.set(structuredClone(word), structuredClone(key));
  }
  return key;
}

/** The names that start at a sentence's word `first`, longest first. */
export function matchNames(sentence: Sentence, first: number, index: NameIndex): NameMatch[] {
  const { words, offsets } = sentence;
  const matches: NameMatch[] = [];
  // "McDonald's" and "L'Oréal" are two words in a text, and one in a name's key.
  const isJoined = (at: number): boolean =>
    offsets[at]?.start === offsets[at - 1]!.end && APOSTROPHE.test(words[at - 1]!.at(-1) + words[at]![0]!);
  // The end of "they're" or "don't" starts no name.
  if (/^['’]|^n['’]t$/i.test(words[first]!)) return matches;
  const punctuation: string[] = [];
  let key = "";
  for (let last = first; last < Math.min(words.length, first + MOST_WORDS); last++) {
    const own = keyOf(words[last]!);
    if (own === "") {
      if (last === first) break;
      if (!SOFT_PUNCTUATION.test(words[last]!)) punctuation.push(straighten(words[last]!));
      continue;
    }
    if (last === first) key = own;
    else if (isJoined(last) && keyOf(words[last - 1]!) !== "") {
      key += own;
      punctuation.push("'");
    } else key += ` ${own}`;
    const listed = index.get(key);
    if (!listed && !isJoined(last + 1)) break;
    const names =
      punctuation.length === 0
        ? listed
        : listed?.filter(({ name }) => punctuation.every((mark) => straighten(name).includes(mark)));
    if (names?.length)
      matches.unshift({ start: offsets[first]!.start, end: offsets[last]!.end, first, last, key, names });
  }
  return matches.map((match) => withLegalForm(match, sentence, index));
}

const straighten = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/** Takes in a legal form that the list lacks. One in lower case is more likely a word: "as", "company", "limited". */
function withLegalForm(match: NameMatch, { words, offsets }: Sentence, index: NameIndex): NameMatch {
  let longest = match;
  let form = "";
  for (let last = match.last + 1; last < Math.min(words.length, match.last + MOST_FORM_WORDS); last++) {
    const [word, own] = [words[last]!, keyOf(words[last]!)];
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
