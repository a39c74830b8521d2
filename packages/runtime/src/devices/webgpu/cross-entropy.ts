import * as tf from "@tensorflow/tfjs-core";
import { checkRows } from "../check-rows.js";
import type { GpuContext } from "./context.js";
import { elementKernel, rowKernel } from "./kernel.js";

const EACH_CLASS = "for (var i = start + thread; i < start + args.classes; i += THREADS)";

/** The gradient costs little more than the loss, so both are made at once. */
const ROW_LOSSES = rowKernel({
  name: "cross-entropy",
  signature: { logits: "in", labels: "indexes", weights: "in", losses: "out", slopes: "out", classes: "u32" },
  body: `
    let start = group * args.classes;
    var highest = -3e38f;
    ${EACH_CLASS} { highest = max(highest, logits[i]); }
    highest = maxAll(thread, highest);
    var sum = 0.0;
    ${EACH_CLASS} { sum += exp(logits[i] - highest); }
    sum = sumAll(thread, sum);
    let right = start + labels[group];
    ${EACH_CLASS} { slopes[i] = weights[group] * (exp(logits[i] - highest) / sum - f32(i == right)); }
    if (thread == 0) { losses[group] = weights[group] * (log(sum) - (logits[right] - highest)); }`,
});

const TOTAL = rowKernel({
  name: "total",
  signature: { terms: "in", total: "out", size: "u32" },
  body: `
    var sum = 0.0;
    for (var i = thread; i < args.size; i += THREADS) { sum += terms[i]; }
    sum = sumAll(thread, sum);
    if (thread == 0) { total[0] = sum; }`,
});

const SCALE = elementKernel({
  name: "scale",
  signature: { x: "in", factor: "in", y: "out" },
  body: "y[i] = x[i] * factor[0];",
});

export function crossEntropy(
  { backend, tape }: GpuContext,
  logits: tf.Tensor2D,
  labels: Int32Array,
  weights: Float32Array,
): tf.Scalar {
  const [rows, classes] = logits.shape;
  checkRows(labels, classes);
  const backward = (dy: tf.Scalar, [slopes]: tf.Tensor[]): tf.Tensor[] => {
    const dLogits = backend.empty(logits.shape);
    backend.launch(SCALE, logits.size, { x: slopes!, factor: dy, y: dLogits });
    return [dLogits];
  };
  return tape.record([logits], false, () => {
    const [losses, slopes] = [backend.empty([rows]), backend.empty(logits.shape)];
    const value = backend.empty<tf.Rank.R0>([]);
    const targets = { labels, weights: tf.tensor(weights, [rows]) };
    backend.launch(ROW_LOSSES, rows, { logits, ...targets, losses, slopes, classes });
    backend.launch(TOTAL, 1, { terms: losses, total: value, size: rows });
    return { value, saved: [slopes], backward };
  });
}
