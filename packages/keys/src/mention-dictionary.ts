import type { LabelledSentence, Random } from "@nomen/core";

export type Words = readonly string[];

/** Distinct mentions in the order first seen, so that a frequent one is drawn no more often than a rare one. */
export class MentionSet {
  readonly #mentions: Words[] = [];
  readonly #indexes = new Map<string, number>();

  add(mention: Words): void {
    const key = JSON.stringify(mention);
    if (this.#indexes.has(key)) return;
    this.#indexes.set(key, this.#mentions.length);
    this.#mentions.push(mention);
  }

  has(mention: Words): boolean {
    return this.#indexes.has(JSON.stringify(mention));
  }

  /** A mention other than `mention`, if there is one. */
  drawOther(mention: Words, random: Random): Words | undefined {
    const own = this.#indexes.get(JSON.stringify(mention));
    const choices = this.#mentions.length - (own === undefined ? 0 : 1);
    if (choices === 0) return undefined;
    const index = random.below(choices);
    return this.#mentions[own !== undefined && index >= own ? index + 1 : index];
  }

  /** The first mention from a random place onwards that is accepted, if there is one. */
  drawWhere(accepts: (mention: Words) => boolean, random: Random): Words | undefined {
    const { length } = this.#mentions;
    const offset = random.below(length);
    for (let step = 0; step < length; step++) {
      const mention = this.#mentions[(offset + step) % length]!;
      if (accepts(mention)) return mention;
    }
    return undefined;
  }
}

/** The mentions of each type. */
export function collectMentions(sentences: readonly LabelledSentence[]): Map<string, MentionSet> {
  const dictionary = new Map<string, MentionSet>();
  for (const { words, entities } of sentences) {
    for (const { start, end, type } of entities) {
      if (!dictionary.has(type)) dictionary.set(type, new MentionSet());
      dictionary.get(type)!.add(words.slice(start, end));
    }
  }
  return dictionary;
}

/** The words outside every entity, without punctuation and numbers, each as a mention of one word. */
export function collectOrdinaryWords(sentences: readonly LabelledSentence[]): MentionSet {
  const ordinary = new MentionSet();
  for (const { words, entities } of sentences) {
    const outside = [...words];
    for (const { start, end } of entities) outside.fill("", start, end);
    for (const word of outside) if (/^\p{L}/u.test(word)) ordinary.add([word]);
  }
  return ordinary;
}
