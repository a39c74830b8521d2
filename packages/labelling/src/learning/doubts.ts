import type { Span } from "@nomen/core";
import type { Labelled } from "../project/project.js";
import type { Doubt } from "../views.js";

/** Scripts with no blanks are matched a character at a time. */
const TOKEN = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|[\p{L}\p{M}\p{N}]+|\S/gu;

const tokensOf = new WeakMap<Labelled, Span[]>();

/** Finds the words that a sentence marks with another type than most do, or leaves unmarked. The latest come first. */
export function findDoubts(sentences: readonly Labelled[]): Doubt[] {
  /** For each name, the sentences that give it each type. */
  const uses = new Map<string, Map<string, Set<Labelled>>>();
  const count = (name: string, type: string, sentence: Labelled): void => {
    const byType = uses.get(name) ?? uses.set(name, new Map()).get(name)!;
    byType.set(type, (byType.get(type) ?? new Set<Labelled>()).add(sentence));
  };
  const beginnings = new Set<string>();
  for (const sentence of sentences) {
    for (const { start, end, type } of sentence.entities) {
      count(sentence.text.slice(start, end), type, sentence);
      for (const token of tokenise(sentence))
        if (token.start >= start && token.end <= end) beginnings.add(sentence.text.slice(start, token.end));
    }
  }
  for (const sentence of sentences) {
    const tokens = tokenise(sentence);
    for (const [first, { start }] of tokens.entries()) {
      for (let last = first; last < tokens.length; last++) {
        const { end } = tokens[last]!;
        const name = sentence.text.slice(start, end);
        if (!beginnings.has(name) || sentence.entities.some((each) => each.start < end && start < each.end))
          break;
        if (uses.has(name)) count(name, "", sentence);
      }
    }
  }

  const doubts: (Doubt & { revision: number })[] = [];
  for (const [text, byType] of uses) {
    // In a tie the first is taken for usual, which is a mark rather than none.
    const [[usualType, usual], ...others] = [...byType].sort(([, a], [, b]) => b.size - a.size) as [
      [string, Set<Labelled>],
      ...[string, Set<Labelled>][],
    ];
    for (const [type, users] of others) {
      for (const { id, revision, isChecked } of users)
        if (!isChecked)
          doubts.push({ sentence: id, text, type, usualType, usualCount: usual.size, revision });
    }
  }
  return doubts.sort((a, b) => b.revision - a.revision).map(({ revision, ...doubt }) => doubt);
}

function tokenise(sentence: Labelled): Span[] {
  let tokens = tokensOf.get(sentence);
  if (!tokens) {
    tokens = [...sentence.text.matchAll(TOKEN)].map(({ 0: word, index }) => ({
      start: index,
      end: index + word.length,
    }));
    tokensOf.set(sentence, tokens);
  }
  return tokens;
}
