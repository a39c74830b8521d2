import type { LabelledSentence, Random } from "@nomen/core";
import { collectMentions } from "./mention-dictionary.js";
import { replaceEntities } from "./replace-entities.js";

/** Augmentation: replaces each mention, with a given probability, by another of its type from `sentences`, if there is one. */
export function createMentionSwapper(
  sentences: readonly LabelledSentence[],
): (sentence: LabelledSentence, probability: number, random: Random) => LabelledSentence {
  const dictionary = collectMentions(sentences);
  return (sentence, probability, random) =>
    replaceEntities(sentence, ({ words, type }) => {
      const other = random.next() < probability ? dictionary.get(type)?.drawOther(words, random) : undefined;
      return { words: other ?? words, type };
    });
}
