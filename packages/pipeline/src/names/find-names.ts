import type { Mention } from "@nomen/core";
import type { KnowledgeBase, NameIndex } from "@nomen/knowledge";
import { readSentences } from "@nomen/tokenization";
import type { AnnotatedDocument } from "../component.js";
import { type Lexicon, lexiconFor } from "./common-words.js";
import { judgeName } from "./judge-name.js";
import { matchNames, type NameMatch, withOwnPunctuation } from "./match-names.js";

/**
 * A list's names in any letter case, but not where they are common words. It takes the longest, from left to right,
 * within a sentence and between the document's entities.
 */
export function findNames(
  document: AnnotatedDocument,
  index: NameIndex,
  knowledgeBase: Pick<KnowledgeBase, "lookup">,
): Mention[] {
  const { text, entities } = document;
  const taken = new Uint8Array(entities.length > 0 ? text.length : 0);
  for (const { start, end } of entities) taken.fill(1, start, end);
  const sentences = readSentences(document);
  const found: { match: NameMatch; isSure: boolean }[] = [];
  let lexicon: Lexicon | undefined;

  for (const sentence of sentences) {
    let next = 0;
    for (const match of matchNames(sentence, index)) {
      if (match.first < next || taken.subarray(match.start, match.end).includes(1)) continue;
      lexicon ??= lexiconFor(sentences);
      const verdict = judgeName(match, sentence.words, lexicon);
      if (verdict === "word") continue;
      found.push({ match, isSure: verdict === "name" });
      next = match.last + 1;
    }
  }

  const sure = new Set(found.filter(({ isSure }) => isSure).map(({ match }) => match.key));
  return found
    .filter(({ match }) => sure.has(match.key))
    .map(({ match }) => {
      const { start, end } = withOwnPunctuation(match, text);
      return { start, end, text: text.slice(start, end), type: typeOf(match, text, knowledgeBase) };
    });
}

/** Of namesakes with different types, the one with the highest prior decides. */
function typeOf(
  { start, end, names }: NameMatch,
  text: string,
  knowledgeBase: Pick<KnowledgeBase, "lookup">,
): string {
  const { type } = names[0]!;
  if (names.every((other) => other.type === type)) return type;
  const [best] = knowledgeBase.lookup(text.slice(start, end), { maxEdits: 0, limit: 1 });
  return best ? (best.type ?? "") : type;
}
