import type { Choice } from "./candidates/select-candidates.js";
import { logPrior } from "./evidence/prior-evidence.js";
import type { ModelInput } from "./models/link-model.js";
import type { Passage } from "./passage.js";
import type { WordVectors } from "./vectors/word-vectors.js";

/** Numbers each distinct key's vector, in order of first use. */
class Table {
  readonly vectors: Float32Array[] = [];
  readonly #rows = new Map<string, number>();

  rowOf(key: string, vector: Float32Array): number {
    if (!this.#rows.has(key)) this.#rows.set(key, this.vectors.push(vector) - 1);
    return this.#rows.get(key)!;
  }
}

/** Unknown words are left out, and an entity with no vector yet gets zeros, which leave it to its prior. */
export function toModelInput(
  choices: readonly Choice[],
  passage: Passage,
  vectors: WordVectors,
  contextWords: number,
): ModelInput {
  const [entities, words] = [new Table(), new Table()];
  const zeros = new Float32Array(vectors.width);
  const options = choices.flatMap((choice) => choice.options);
  const rows = Int32Array.from(options, ({ id, entry }) => entities.rowOf(id, entry.vector ?? zeros));
  const contexts = choices.map(({ mention }) => {
    const known: number[] = [];
    for (const word of passage.around("words", mention, contextWords)) {
      const vector = vectors.vectorOf(word);
      if (vector) known.push(words.rowOf(word, vector));
    }
    return Int32Array.from(known);
  });
  return {
    lists: { entities: entities.vectors, rows, lengths: choices.map((choice) => choice.options.length) },
    context: { words: words.vectors, contexts },
    logPriors: Float32Array.from(options, ({ prior }) => logPrior(prior)),
  };
}
