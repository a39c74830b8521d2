import type { LabelledSentence, Random } from "@nomen/core";
import { collectMentions } from "./mention-dictionary.js";
import { nameAsFiller, replaceEntities } from "./replace-entities.js";
import { spellType } from "./spell-type.js";

export interface SwapOptions {
  /** The share of mentions replaced by another of their type, if there is one. */
  mentionSwap: number;
  /** A further share, replaced by their type's name. */
  nameSwap: number;
  typeNames?: Readonly<Record<string, string>>;
}

/** Augmentation: replaces some of a sentence's mentions, drawing others from `sentences`. */
export function createMentionSwapper(
  sentences: readonly LabelledSentence[],
  { mentionSwap, nameSwap, typeNames }: SwapOptions,
): (sentence: LabelledSentence, random: Random) => LabelledSentence {
  const dictionary = collectMentions(sentences);
  return (sentence, random) =>
    replaceEntities(sentence, ({ words, type }) => {
      const draw = random.next();
      if (draw < mentionSwap) return { words: dictionary.get(type)?.drawOther(words, random) ?? words, type };
      if (draw < mentionSwap + nameSwap) return nameAsFiller(spellType(type, typeNames), type);
      return { words, type };
    });
}
