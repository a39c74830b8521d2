import type { LabelledSentence } from "@nomen/core";

/** In characters. One sentence of jargon can pass for any language, but this much seldom does. */
const PASSAGE_LENGTH = 150;
const MOST_PASSAGES = 200;

/** What joins the parts of an id, a path, an address or a hashtag. */
const JOINER = /^[_@#/=\\]+$/;

/**
 * Whether at least half of the text is English. Names say little of the language around them, so the entities
 * are left out, unless there is nothing else.
 */
export async function isEnglish(sentences: readonly LabelledSentence[]): Promise<boolean> {
  const around = sentences.flatMap(proseOf);
  const words =
    around.length > 0 ? around : sentences.flatMap(({ words }) => proseOf({ words, entities: [] }));
  const passages = toPassages(words);
  const step = Math.ceil(passages.length / MOST_PASSAGES);
  const sample = passages.filter((_, index) => index % step === 0);

  const { eld } = await import("eld/small");
  // A language that the detector does not know gets an unsure answer, which counts if the passage is whole.
  const foreign = sample.filter((passage) => {
    if (isInOtherScript(passage)) return true;
    const { language, isReliable } = eld.detect(passage);
    return language !== "en" && (passage.length >= PASSAGE_LENGTH || isReliable());
  });
  return foreign.length <= sample.length / 2;
}

/** The words outside its entities, less those that are codes or parts of one. */
function proseOf({ words, entities }: LabelledSentence): string[] {
  return words.filter((word, at) => {
    if (!/\p{L}/u.test(word) || entities.some(({ start, end }) => start <= at && at < end)) return false;
    const isJoined = [words[at - 1], words[at + 1]].some((beside) => JOINER.test(beside ?? ""));
    return /[^ -~]/.test(word) || !(isJoined || /[\d_@#/=\\]/.test(word));
  });
}

/** The detector makes little of Chinese that is split into characters, and goes by any English word in it. */
function isInOtherScript(passage: string): boolean {
  const words = passage.split(" ").filter(Boolean);
  return words.filter((word) => !/\p{Script=Latin}/u.test(word)).length > words.length / 2;
}

/** A word counts once in a passage, since a template says no more for being repeated. */
function toPassages(words: readonly string[]): string[] {
  const passages: string[] = [];
  let passage = " ";
  for (const word of words) {
    if (!passage.includes(` ${word} `)) passage += `${word} `;
    if (passage.length < PASSAGE_LENGTH) continue;
    passages.push(passage);
    passage = " ";
  }
  return passages.length > 0 ? passages : [passage];
}
