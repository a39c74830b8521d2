import { tf } from "@nomen/runtime/internal";
import type { Block } from "../blocks.js";
import { FEATURES, UNTRAINED_WEIGHTS } from "../evidence/features.js";
import { createCrf } from "./global-model.js";
import { createDense, nameLayers } from "./layers.js";
import type { LinkModel, ModelOptions } from "./link-model.js";
import { createAttention } from "./local-model.js";

/** For a candidate on the shortlist: Ψ, its log belief, and 1. */
const SHORTLIST_FEATURES = 3;

/**
 * A weighted sum of the evidence, plus a network over the same and the paper's two scores. It starts as the linker
 * that needs no training, so a few examples cannot leave it worse. With a `width` of 0 it does without vectors.
 */
export function createDefaultModel(options: ModelOptions & { hidden: number }): LinkModel<Block> {
  const { device, width } = options;
  const linear = createDense(options, FEATURES.length, 1, 0);
  linear.weight.write(UNTRAINED_WEIGHTS);
  // Zero, so that evidence which training never sees has no random effect later. The biases tell the units apart.
  const hidden = createDense(options, FEATURES.length, options.hidden, 0);
  hidden.bias.write(Float32Array.from({ length: options.hidden }, () => options.random.normal()));
  const output = createDense(options, options.hidden, 1);
  const paper = width > 0 && {
    attention: createAttention(options),
    crf: createCrf(options),
    layer: createDense(options, SHORTLIST_FEATURES, options.hidden, 0),
  };

  return {
    diagonals: paper ? { ...paper.attention.diagonals, coherence: paper.crf.coherence } : {},
    output: nameLayers({ linear, hidden, output, ...(paper && { shortlist: paper.layer }) }),
    score({ evidence, input, shortlistRows }) {
      const x = tf.tensor2d(evidence!, [evidence!.length / FEATURES.length, FEATURES.length]);
      let units = device.dense(x, hidden);
      if (paper) {
        const local = paper.attention.score(input!);
        const scores = [local, tf.mul(paper.crf.logBeliefs(local, input!.lists), 0.25), tf.ones(local.shape)];
        const rows = tf.concat([tf.zeros([1, SHORTLIST_FEATURES]), tf.concat(scores, 1)]) as tf.Tensor2D;
        units = tf.add(units, device.dense(device.takeRows(rows, shortlistRows!), paper.layer));
      }
      return tf.add(device.dense(x, linear), device.dense(device.gelu(units), output));
    },
  };
}
