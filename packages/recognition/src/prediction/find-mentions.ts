import type { Document, Mention } from "@nomen/core";
import { readSentences, type Sentence } from "@nomen/tokenization";
import type { ScoredSpan } from "../model.js";

/** An entity that a recogniser found. */
export interface FoundMention extends Mention {
  confidence: number;
}

const VISIBLE = /[^\p{White_Space}\p{Default_Ignorable_Code_Point}\p{Cc}]/u;

/** About a third of a full pass. Fewer would read all the weights for little. */
const WORDS_BETWEEN_PAUSES = 300;

/** The entities of each document, from a model's spans of words. */
export async function findMentions(
  documents: readonly Document[],
  predict: (sentences: readonly (readonly string[])[]) => Promise<ScoredSpan[][]>,
  pause?: () => Promise<unknown>,
): Promise<FoundMention[][]> {
  const segmented = documents.map((document) => readSentences(document));
  const all = segmented.flat().map(({ words }) => words);
  const parts: ScoredSpan[][][] = [];
  for (const part of pause ? inParts(all) : [all]) {
    await pause?.();
    parts.push(await predict(part));
  }
  const spans = parts.flat();
  let next = 0;
  return segmented.map((sentences, i) =>
    sentences.flatMap((sentence) =>
      spans[next++]!.flatMap((span) => toMention(span, sentence, documents[i]!) ?? []),
    ),
  );
}

function* inParts(sentences: readonly string[][]): Generator<string[][]> {
  let [first, words] = [0, 0];
  for (const [index, { length }] of sentences.entries()) {
    words += length;
    if (words < WORDS_BETWEEN_PAUSES && index < sentences.length - 1) continue;
    yield sentences.slice(first, index + 1);
    [first, words] = [index + 1, 0];
  }
}

/** A file's own tokens may be invisible; an entity neither starts nor ends with one. */
function toMention(
  span: ScoredSpan,
  { words, offsets }: Sentence,
  { text }: Document,
): FoundMention | undefined {
  const visible = offsets.slice(span.start, span.end).filter((_, i) => VISIBLE.test(words[span.start + i]!));
  if (visible.length === 0) return undefined;
  const [start, end] = [visible[0]!.start, visible.at(-1)!.end];
  const confidence = Number(span.confidence.toPrecision(4));
  return { start, end, text: text.slice(start, end), type: span.type, confidence };
}
