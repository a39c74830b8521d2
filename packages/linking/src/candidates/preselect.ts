import type { Passage } from "../passage.js";
import { direction, dot } from "../vector-math.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import type { Choice } from "./select-candidates.js";

/** The paper's 3 of 7. */
const SHARE_BY_CONTEXT = 3 / 7;
const REACH = 25;

/** The paper's pre-selection: the candidates that best match the nearest words, then the highest priors. */
export function preselect(choice: Choice, passage: Passage, vectors: WordVectors, size: number): Choice {
  const { mention, options } = choice;
  if (options.length <= size) return choice;
  const words = passage.around("words", mention, REACH).map((word) => vectors.vectorOf(word));
  const context = direction(words, vectors.width);
  const matches = options.map(({ entry }) => (entry.vector ? dot(entry.vector, context) : 0));
  const byContext = [...options.keys()].sort((a, b) => matches[b]! - matches[a]!);
  const kept = new Set(byContext.slice(0, Math.floor(size * SHARE_BY_CONTEXT)));
  for (let index = 0; kept.size < size; index++) kept.add(index);
  return { mention, options: options.filter((_, index) => kept.has(index)) };
}
