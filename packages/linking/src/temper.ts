import type { Choice } from "./candidates/select-candidates.js";
import { logPrior } from "./evidence/prior-evidence.js";

/**
 * How far evidence is trusted beside the prior where no label of this knowledge base has tested it. Among many
 * candidates some fit the context by chance, and would outweigh a sound prior. `docs/linking-results.md` has the choice.
 */
export const TRUST = { untrained: 1 / 3, abroad: 1 / 2 };

/** Moves scores towards the log prior. `scale` is what turns them into logits, and still does afterwards. */
export function temper(
  scores: ArrayLike<number>,
  { options }: Choice,
  trust: number,
  scale: number,
): number[] {
  return options.map(({ prior }, place) => trust * scores[place]! + ((1 - trust) * logPrior(prior)) / scale);
}
