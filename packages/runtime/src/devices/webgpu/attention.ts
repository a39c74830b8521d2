import type * as tf from "@tensorflow/tfjs-core";
import type { Dropout } from "../../operations.js";
import type { GpuContext } from "./context.js";
import { rowKernel } from "./kernel.js";
import { drawStart, MASK_HELPER, MASK_SIGNATURE, maskArguments } from "./mask.js";
import { multiply, transposed, type View } from "./product.js";

// Scores are packed as the pieces are: `[heads, length, length]` for each sentence in turn, with no padding.
// A workgroup takes one row of them, that of one piece and one head.
const ROW_SIGNATURE = { pieces: "indexes", heads: "u32", scale: "f32", ...MASK_SIGNATURE } as const;
const FIND_ROW = `
  let at = 4 * (group / args.heads);
  let keys = pieces[at];
  let offset = (group % args.heads * keys + pieces[at + 1]) * keys;
  let start = pieces[at + 2] + offset;
  let mask = pieces[at + 3] + offset;`;
const EACH_KEY = "for (var key = thread; key < keys; key += THREADS)";

/** Turns the scores into weights in place. */
const SOFTMAX = rowKernel({
  name: "attention weights",
  signature: { weights: "out", dropped: "out", ...ROW_SIGNATURE },
  helpers: MASK_HELPER,
  body: `
    ${FIND_ROW}
    var highest = -3e38f;
    ${EACH_KEY} { highest = max(highest, weights[start + key]); }
    highest = maxAll(thread, highest);
    var sum = 0.0;
    ${EACH_KEY} { sum += exp((weights[start + key] - highest) * args.scale); }
    sum = sumAll(thread, sum);
    ${EACH_KEY} {
      let weight = exp((weights[start + key] - highest) * args.scale) / sum;
      weights[start + key] = weight;
      dropped[start + key] = weight * kept(mask + key);
    }`,
});

/** Turns the gradient of the dropped weights into that of the scores in place, and drops the weights again. */
const SOFTMAX_BACKWARD = rowKernel({
  name: "attention weights backward",
  signature: { weights: "in", slopes: "out", dropped: "out", ...ROW_SIGNATURE },
  helpers: MASK_HELPER,
  body: `
    ${FIND_ROW}
    var along = 0.0;
    ${EACH_KEY} { along += slopes[start + key] * kept(mask + key) * weights[start + key]; }
    along = sumAll(thread, along);
    ${EACH_KEY} {
      let weight = weights[start + key];
      slopes[start + key] = args.scale * weight * (slopes[start + key] * kept(mask + key) - along);
      dropped[start + key] = weight * kept(mask + key);
    }`,
});

/** Where one head of one sentence lies in `qkv`, in the scores and in the result. */
type Head = Record<"q" | "k" | "v" | "scores" | "result", View>;

interface Layout {
  views: Head[];
  /** For each piece: its sentence's length, its place in it, and where that sentence's scores and mask start. */
  pieces: Int32Array;
  scoreCount: number;
}

function layOut(lengths: readonly number[], heads: number, width: number, dropout?: Dropout): Layout {
  const views: Head[] = [];
  const pieces: number[] = [];
  const columns = width / heads;
  let [top, scoreCount] = [0, 0];
  for (const rows of lengths) {
    const maskStart = drawStart(dropout);
    for (let place = 0; place < rows; place++) pieces.push(rows, place, scoreCount, maskStart);
    for (let left = 0; left < width; left += columns) {
      const part = (rowStep: number, offset: number): View => {
        return { start: top * rowStep + offset + left, rows, columns, rowStep, columnStep: 1 };
      };
      views.push({
        q: part(3 * width, 0),
        k: part(3 * width, width),
        v: part(3 * width, 2 * width),
        result: part(width, 0),
        scores: { start: scoreCount, rows, columns: rows, rowStep: rows, columnStep: 1 },
      });
      scoreCount += rows * rows;
    }
    top += rows;
  }
  return { views, pieces: Int32Array.from(pieces), scoreCount };
}

/** Three launches forwards and five backwards, for all sentences and heads together. */
export function attention(
  context: GpuContext,
  qkv: tf.Tensor2D,
  lengths: readonly number[],
  heads: number,
  dropout?: Dropout,
): tf.Tensor2D {
  const { backend, tape } = context;
  const [rows, width] = [qkv.shape[0], qkv.shape[1] / 3];
  const { views, pieces, scoreCount } = layOut(lengths, heads, width, dropout);
  if (pieces.length !== 4 * rows) throw new RangeError(`the lengths do not add up to ${rows} pieces`);
  const product = (tensors: Parameters<typeof multiply>[1], pick: (head: Head) => [View, View, View]): void =>
    multiply(backend, tensors, views.map(pick), { label: "attention product" });
  const rowArguments = (standIn: tf.Tensor) => ({
    pieces,
    heads,
    scale: (width / heads) ** -0.5,
    ...maskArguments(context, dropout, heads * Math.max(...lengths) ** 2, standIn),
  });

  const backward = (dy: tf.Tensor2D, saved: tf.Tensor[]): tf.Tensor[] => {
    const [input, weights] = saved as [tf.Tensor, tf.Tensor];
    const [slopes, dropped] = [backend.empty([scoreCount]), backend.empty([scoreCount])];
    const dQkv = backend.empty(qkv.shape);
    product([dy, input, slopes], ({ result, v, scores }) => [result, transposed(v), scores]);
    backend.launch(SOFTMAX_BACKWARD, rows * heads, { weights, slopes, dropped, ...rowArguments(input) });
    product([slopes, input, dQkv], ({ scores, k, q }) => [scores, k, q]);
    product([slopes, input, dQkv], ({ scores, q, k }) => [transposed(scores), q, k]);
    product([dropped, dy, dQkv], ({ scores, result, v }) => [transposed(scores), result, v]);
    return [dQkv];
  };

  return tape.record([qkv], false, () => {
    const [weights, dropped] = [backend.empty([scoreCount]), backend.empty([scoreCount])];
    const value = backend.empty([rows, width]);
    product([qkv, qkv, weights], ({ q, k, scores }) => [q, transposed(k), scores]);
    backend.launch(SOFTMAX, rows * heads, { weights, dropped, ...rowArguments(qkv) });
    product([dropped, qkv, value], ({ scores, v, result }) => [scores, v, result]);
    return { value, saved: [qkv, weights], backward };
  });
}
