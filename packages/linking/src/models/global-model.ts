import type { CandidateLists, Parameter } from "@nomen/runtime";
import { tf } from "@nomen/runtime/internal";
import { createIdentity, withOutputNetwork } from "./layers.js";
import type { LinkModel, ModelInput, ModelOptions } from "./link-model.js";
import { createAttention } from "./local-model.js";

/** Beliefs grow sharper with the number of mentions, which the output network cannot know. */
const LEAST_LOG_BELIEF = -20;

export interface Crf {
  /** The paper's C. */
  coherence: Parameter;
  logBeliefs(unary: tf.Tensor2D, lists: CandidateLists): tf.Tensor2D;
}

export function createCrf(options: ModelOptions): Crf {
  const { device, rounds = 10 } = options;
  const coherence = createIdentity(options);
  return {
    coherence,
    logBeliefs(unary, lists) {
      const pairs = device.pairScores(lists.entities, coherence, 2 / Math.max(1, lists.lengths.length - 1));
      return tf.clipByValue(device.propagateBeliefs(unary, pairs, lists, rounds), LEAST_LOG_BELIEF, 1);
    },
  };
}

/** Ganea and Hofmann's global model: a CRF over all mentions, trained through belief propagation. */
export function createGlobalModel(options: ModelOptions): LinkModel {
  const [attention, crf] = [createAttention(options), createCrf(options)];
  const diagonals = { ...attention.diagonals, coherence: crf.coherence };
  const score = (input: ModelInput): tf.Tensor2D => crf.logBeliefs(attention.score(input), input.lists);
  return withOutputNetwork({ diagonals, score }, options);
}
