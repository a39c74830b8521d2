import type { TypedSpan } from "@nomen/core";
import type { Decoding, ScoredSpan } from "../../model.js";
import { spanProbabilities } from "./span-probabilities.js";
import type { TagRule } from "./tags.js";
import { viterbi } from "./viterbi.js";

/** The logits, `[words, tags]`, that decoding reads. */
export function adjustLogits(
  logits: Float32Array,
  rules: readonly TagRule[],
  { entityPenalty = 0, confidenceTemperature = 1 }: Decoding,
): Float32Array {
  const penalties = rules.map(({ type, opens }) => (type !== undefined && opens ? entityPenalty : 0));
  return logits.map((logit, i) => (logit - penalties[i % rules.length]!) / confidenceTemperature);
}

/** The entities, as ranges of words, of the best legal tag sequence. `rawLogits` is `[words, tags]`. With `types`, each gets its `typeProbabilities`. */
export function decode(
  rawLogits: Float32Array,
  rules: readonly TagRule[],
  decoding: Decoding & { outsidePenalty?: number } = {},
  types?: readonly string[],
): ScoredSpan[] {
  const logits = adjustLogits(rawLogits, rules, decoding);
  const { outsidePenalty = 0, confidenceTemperature = 1 } = decoding;
  // It lowers the bar for an entity, and makes none more likely, so the confidences do not see it.
  const charge = (logit: number, i: number): number =>
    rules[i % rules.length]!.type === undefined ? logit - outsidePenalty / confidenceTemperature : logit;
  const sequence = viterbi(outsidePenalty === 0 ? logits : logits.map(charge), rules);
  const spans: TypedSpan[] = [];
  sequence.forEach((tag, word) => {
    const { type, continues } = rules[tag]!;
    if (word > 0 && continues.includes(sequence[word - 1]!)) spans.at(-1)!.end++;
    else if (type !== undefined) spans.push({ start: word, end: word + 1, type });
  });
  if (spans.length === 0) return [];
  const probabilityOf = spanProbabilities(logits, rules);
  return spans.map((span) => ({
    ...span,
    confidence: probabilityOf(span),
    ...(types && { typeProbabilities: types.map((type) => probabilityOf({ ...span, type })) }),
  }));
}

/**
 * What O costs inside an entity, in logits. Inner entities are rare, and F1 is highest when those well under
 * even odds are kept too. On GENIA's dev split, this nearly doubles the number found, and leaves F1 as it is.
 */
const INNER_OUTSIDE_PENALTY = 1;

/** `scores` is `[words, levels × tags]`. An entity comes before those inside it. */
export function decodeLevels(
  scores: Float32Array,
  rules: readonly TagRule[],
  levels: number,
  decoding: Decoding,
  types?: readonly string[],
): ScoredSpan[] {
  const tags = rules.length;
  // The entity penalty joins the fragments of long names, and inner entities are short.
  const inside = { ...decoding, entityPenalty: 0, outsidePenalty: INNER_OUTSIDE_PENALTY };
  const within = (level: number, start: number, end: number, certainty: number): ScoredSpan[] => {
    const own = new Float32Array((end - start) * tags);
    for (let word = start; word < end; word++) {
      const from = (word * levels + level) * tags;
      own.set(scores.subarray(from, from + tags), (word - start) * tags);
    }
    const found = decode(own, rules, level === 0 ? decoding : inside, types);
    return found.flatMap((span) => {
      if (level > 0 && span.end - span.start === end - start) return [];
      const placed = {
        ...span,
        start: start + span.start,
        end: start + span.end,
        confidence: certainty * span.confidence,
      };
      return [
        placed,
        ...(level + 1 < levels ? within(level + 1, placed.start, placed.end, placed.confidence) : []),
      ];
    });
  };
  return within(0, 0, scores.length / levels / tags, 1);
}
