import { createRandom, InputError, type Random } from "@nomen/core";

/** A passage is the fewest consecutive lines that have this many characters. */
export const PASSAGE_LENGTH = 1000;
/** Some 1,500 masked pieces: enough to compare two losses, and quick to score. */
const HELD_OUT = { passages: 32, share: 0.1 };

/** A line, or of a longer one as much as ends with a sentence, or else with a word, or else fits. */
const UP_TO_PASSAGE = `.{1,${PASSAGE_LENGTH}}`;
const LINE = new RegExp(
  ["$", String.raw`\p{Sentence_Terminal}(?=\s)`, String.raw`(?=\s)`, ""]
    .map((ending) => UP_TO_PASSAGE + ending)
    .join("|"),
  "gmu",
);

type Texts = Iterable<string> | AsyncIterable<string>;

/** Passages in their order in the text. As UTF-8 they lie outside the heap, and keep no longer text alive. */
export interface Sample {
  training: Uint8Array[];
  heldOut: Uint8Array[];
  /** How many passages the whole text has. */
  passages: number;
}

interface Passage {
  place: number;
  bytes: Uint8Array;
}

/** An even sample of a stream of unknown length. */
class Reservoir {
  readonly kept: Passage[] = [];
  readonly #capacity: number;
  readonly #random: Random;
  #offered = 0;

  constructor(capacity: number, random: Random) {
    this.#capacity = capacity;
    this.#random = random;
  }

  /** Returns the passage for which there is no longer room, if any. */
  offer(passage: Passage): Passage | undefined {
    const slot = this.#offered++ < this.#capacity ? this.kept.length : this.#random.below(this.#offered);
    if (slot >= this.#capacity) return passage;
    const displaced = this.kept[slot];
    this.kept[slot] = passage;
    return displaced;
  }
}

async function* readPassages(texts: Texts, signal: AbortSignal | undefined): AsyncGenerator<string> {
  const notStrings = new InputError("BAD_SETTING", "texts must be a list or a stream of strings");
  if (!(Symbol.iterator in Object(texts) || Symbol.asyncIterator in Object(texts))) throw notStrings;
  let passage = "";
  for await (const text of typeof texts === "string" ? [texts] : texts) {
    signal?.throwIfAborted();
    if (typeof text !== "string") throw notStrings;
    for (const [part] of text.matchAll(LINE)) {
      const line = part.trim();
      if (line !== "") passage += `${line}\n`;
      if (passage.length < PASSAGE_LENGTH) continue;
      yield passage;
      passage = "";
    }
  }
  if (passage !== "") yield passage;
}

/**
 * Reads the texts once, and keeps at most `capacity` passages for training. Those held out depend on the
 * text alone, so that runs with other settings or seeds, and one that continues, are scored on the same.
 */
export async function sampleText(
  texts: Texts,
  capacity: number,
  random: Random,
  signal?: AbortSignal,
): Promise<Sample> {
  const fixed = createRandom("held out");
  const [candidates, training] = [new Reservoir(HELD_OUT.passages, fixed), new Reservoir(capacity, random)];
  const encoder = new TextEncoder();
  let passages = 0;
  for await (const text of readPassages(texts, signal)) {
    const spare = candidates.offer({ place: passages++, bytes: encoder.encode(text) });
    if (spare) training.offer(spare);
  }
  if (passages < 2) throw tooLittleText();

  const heldOut = fixed.shuffled(candidates.kept);
  for (const spare of heldOut.splice(Math.ceil(HELD_OUT.share * passages))) training.offer(spare);
  return { training: inOrder(training.kept), heldOut: inOrder(heldOut), passages };
}

export function tooLittleText(): InputError {
  const message = "there is too little text to train on some and hold some out; give several pages at least";
  return new InputError("TOO_LITTLE_TEXT", message);
}

function inOrder(passages: Passage[]): Uint8Array[] {
  return passages.sort((a, b) => a.place - b.place).map(({ bytes }) => bytes);
}
