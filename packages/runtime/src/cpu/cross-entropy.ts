import { type Scalar, scalar, type Tensor, type Tensor2D } from "@tensorflow/tfjs-core";
import type { CpuContext } from "./context.js";

/** A plain loop: a tag set is so narrow that a call into ONNX Runtime would cost more. */
export function crossEntropy(
  { backend, tape }: CpuContext,
  logits: Tensor2D,
  labels: Int32Array,
  weights: Float32Array,
): Scalar {
  const [rows, classes] = logits.shape;

  const backward = (dy: Scalar, [unscaled]: Tensor[]): Tensor[] => {
    const dLogits = backend.empty(logits.shape);
    const scale = backend.values(dy)[0]!;
    backend.values(dLogits).set(backend.values(unscaled!).map((value) => value * scale));
    return [dLogits];
  };

  return tape.record([logits], false, () => {
    const gradient = backend.empty(logits.shape);
    const [scores, slopes] = [backend.values(logits), backend.values(gradient)];
    let loss = 0;
    for (let row = 0; row < rows; row++) {
      const [start, end] = [row * classes, (row + 1) * classes];
      const [weight, gold] = [weights[row]!, start + labels[row]!];
      let highest = -Infinity;
      for (let i = start; i < end; i++) highest = Math.max(highest, scores[i]!);
      let sum = 0;
      for (let i = start; i < end; i++) sum += Math.exp(scores[i]! - highest);
      const logSum = highest + Math.log(sum);
      for (let i = start; i < end; i++)
        slopes[i] = weight * (Math.exp(scores[i]! - logSum) - (i === gold ? 1 : 0));
      loss += weight * (logSum - scores[gold]!);
    }
    return { value: scalar(loss), saved: [gradient], backward };
  });
}
