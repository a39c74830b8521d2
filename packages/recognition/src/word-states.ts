import type { BertEncoder, TappedEncodeOptions } from "@nomen/encoders/internal";
import type { Tensor2D } from "@nomen/runtime";
import { packedRows } from "./pieces.js";
import type { Domain, Example, Pass } from "./tagger.js";

/** One domain's words in a pass. */
export interface DomainWords {
  domain: Domain;
  /** `[words, width]`. */
  states: Tensor2D;
  /** As in `Example`. */
  labels: number[];
  /** A word's weight in the mean over the domain's words in the whole batch. */
  share: number;
}

export interface WordStates {
  sentenceVectors: Tensor2D;
  /** In the order in which the domains first appear. */
  words: DomainWords[];
}

/** Encodes a pass for training, computing only the rows that a head or MoCL reads. */
export function encodeWords(
  encoder: BertEncoder,
  { examples, batch, random, precision }: Pass,
  tap?: TappedEncodeOptions["tap"],
): WordStates {
  const domains = [...new Set(examples.map(({ domain }) => domain))];
  const firstRows = packedRows(examples, () => [0]);
  const wordRows = domains.flatMap((domain) =>
    packedRows(examples, (example) => (example.domain === domain ? example.wordStarts : [])),
  );
  const rows = Int32Array.from([...firstRows, ...wordRows]);
  const ids = examples.map((example) => example.ids);
  const states = encoder.encode(ids, { rows, random, precision, tap });
  let taken = 0;
  const take = (length: number): Tensor2D =>
    encoder.device.takeRows(
      states,
      Int32Array.from({ length }, () => taken++),
    );

  return {
    sentenceVectors: take(examples.length),
    words: domains.map((domain) => {
      const labelsIn = (all: readonly Example[]): number[] =>
        all.flatMap((example) => (example.domain === domain ? example.labels : []));
      const labels = labelsIn(examples);
      return { domain, states: take(labels.length), labels, share: 1 / labelsIn(batch).length };
    }),
  };
}
