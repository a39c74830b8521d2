import { createRandom } from "@nomen/core";
import type { BenchDocument } from "@nomen/datasets/internal";

/** Whole documents in a seeded order, the last cut short, as a team would label them. Budgets of one seed nest. */
export function takeMentions(
  documents: readonly BenchDocument[],
  budget: number,
  seed: number,
): BenchDocument[] {
  const taken: BenchDocument[] = [];
  let left = budget;
  for (const document of createRandom(seed).fork("budget").shuffled(documents)) {
    if (left === 0) break;
    const entities = document.entities.slice(0, left);
    taken.push({ ...document, entities });
    left -= entities.length;
  }
  return taken;
}

/** Makes the candidates of each mention equally likely. */
export function flattenPriors(documents: readonly BenchDocument[]): BenchDocument[] {
  return documents.map((document) => ({
    ...document,
    entities: document.entities.map((mention) => ({
      ...mention,
      candidates: mention.candidates.map(({ id }) => ({ id, prior: 1 })),
    })),
  }));
}
