import { InputError } from "@nomen/core";
import type { DenseLayer, NormLayer, Parameter, Precision } from "../operations.js";
import { byOffset } from "./by-offset.js";
import { ELEMENT_TYPES } from "./graph-builder.js";
import { type RoundedRows, roundRows } from "./round-weights.js";
import type { ModelBuilder } from "./write-onnx.js";

/** The operations of a forward pass in standard ONNX. States are `[batch · pieces, width]`, padding included. */
export interface OnnxLayers {
  dense(x: string, layer: DenseLayer, precision: Precision): string;
  addNorm(x: string, skip: string | undefined, layer: NormLayer): string;
  /** `mask` is `[batch, pieces]`, with 0 for padding. */
  attention(mask: string, heads: number, width: number): (qkv: string) => string;
  /** As the operation of that name. `offsets` has a row for each from minus the padded length to plus it. */
  relativeAttention(mask: string, heads: number, width: number): (qkv: string, offsets: string) => string;
  lookUp(table: Parameter, ids: string, precision: Precision): string;
}

/** Softmax gives it a weight of 0, and it stays finite, so that a row of nothing but padding gives numbers. */
const HIDDEN_SCORE = -1e30;

/** `source` is the file to blame for damaged weights. */
export function onnxLayers(model: ModelBuilder, source: string): OnnxLayers {
  const { op, split, weight } = model;

  const read = async (parameter: Parameter): Promise<Float32Array> => {
    const values = await parameter.read();
    if (isAllFinite(values)) return values;
    throw new InputError("DAMAGED_MODEL", "is damaged: some weights are not numbers", { file: source });
  };
  const floats = (parameter: Parameter): string =>
    weight({ type: "float32", shape: parameter.shape, read: () => read(parameter) });

  /** Adds a part of the rounded matrix to the graph. */
  const rounded = (matrix: Parameter, use: "table" | "factor") => {
    let result: Promise<RoundedRows> | undefined;
    return (part: keyof RoundedRows, shape: readonly number[]): string =>
      weight({
        type: part === "bytes" ? "int8" : "float32",
        shape,
        async read() {
          result ??= read(matrix).then((values) => roundRows(values, matrix.shape[1]!, use));
          return (await result)[part];
        },
      });
  };

  /** As on `cpu`, each row of x has a range of its own, where `DynamicQuantizeLinear` has one for the batch. */
  const byteDense = (x: string, layer: DenseLayer): string => {
    const [outputs, inputs] = layer.weight.shape as [number, number];
    const part = rounded(layer.weight, "factor");
    const low = op("Min", [op("ReduceMin", [x, [1]]), 0]);
    const high = op("Max", [op("ReduceMax", [x, [1]]), 1e-20]);
    const scale = op("Div", [op("Sub", [high, low]), 255]);
    const zero = op("Round", [op("Div", [op("Neg", [low]), scale])]);
    const range = [scale, op("Cast", [zero], { to: ELEMENT_TYPES.uint8 })].map((y) =>
      op("Squeeze", [y, [1]]),
    );
    const bytes = op("QuantizeLinear", [x, ...range], { axis: 0 });

    const product = op("MatMulInteger", [bytes, part("bytes", [inputs, outputs])]);
    const scaled = op("Mul", [
      op("Cast", [product], { to: ELEMENT_TYPES.float32 }),
      part("scales", [outputs]),
    ]);
    // The product takes no zero point for each row, so their share is taken off here.
    const centred = op("Gemm", [op("Neg", [zero]), part("sums", [1, outputs]), scaled]);
    return op("Add", [op("Mul", [centred, scale]), floats(layer.bias)]);
  };

  const transposed = (x: string): string => op("Transpose", [x], { perm: [0, 1, 3, 2] });
  const attention = (mask: string, heads: number, width: number) => {
    const size = width / heads;
    const isPadding = op("Sub", [1, op("Cast", [mask], { to: ELEMENT_TYPES.float32 })]);
    const hiding = op("Unsqueeze", [op("Mul", [isPadding, HIDDEN_SCORE]), [1]]);
    const shape = op("Concat", [op("Shape", [mask]), [3 * heads, size]], { axis: 0 });
    return (qkv: string, moreScores?: (q: string, k: string) => string[]): string => {
      // Each is `[heads, batch, pieces, size]`.
      const [q, k, v] = split(op("Transpose", [op("Reshape", [qkv, shape])], { perm: [2, 0, 1, 3] }), 3);
      const terms = [op("MatMul", [q!, transposed(k!)]), ...(moreScores?.(q!, k!) ?? [])];
      const scores = op("Mul", [terms.reduce((a, b) => op("Add", [a, b])), (terms.length * size) ** -0.5]);
      const weights = op("Softmax", [op("Add", [scores, hiding])]);
      const mixed = op("Transpose", [op("MatMul", [weights, v!])], { perm: [1, 2, 0, 3] });
      return op("Reshape", [mixed, [-1, width]]);
    };
  };

  return {
    dense: (x, layer, precision) =>
      precision === 8
        ? byteDense(x, layer)
        : op("Gemm", [x, floats(layer.weight), floats(layer.bias)], { transB: 1 }),
    addNorm: (x, skip, { gain, bias, epsilon }) =>
      op("LayerNormalization", [skip ? op("Add", [x, skip]) : x, floats(gain), floats(bias)], { epsilon }),
    attention,
    relativeAttention(mask, heads, width) {
      const attend = attention(mask, heads, width);
      const [size, padded] = [width / heads, op("Shape", [mask])];
      const length = op("Shape", [mask], { start: 1 });
      const { toPairs } = byOffset(model, length);
      const shapeOf = (...parts: (string | number[])[]): string => op("Concat", parts, { axis: 0 });
      const [stacked, paired] = [
        shapeOf([-1], length, op("Mul", [length, [2]])),
        shapeOf([heads], padded, length),
      ];
      /** `offsets` is `[heads, 1, size, 2 · pieces]`. */
      const scoresOf = (x: string, offsets: string): string =>
        op("Reshape", [toPairs(op("Reshape", [op("MatMul", [x, offsets]), stacked])), paired]);
      return (qkv, offsets) => {
        const byHead = op("Transpose", [op("Reshape", [offsets, [1, -1, 3 * heads, size]])], {
          perm: [2, 0, 3, 1],
        });
        const [queries, keys] = split(byHead, 3);
        // A key sees the offsets the other way round.
        const [rising, falling] = [
          op("Slice", [keys!, [0], [-1], [3]]),
          op("Slice", [queries!, [-1], [0], [3], [-1]]),
        ];
        return attend(qkv, (q, k) => [scoresOf(q, rising), transposed(scoresOf(k, falling))]);
      };
    },
    lookUp(table, ids, precision) {
      if (precision === 32) return op("Gather", [floats(table), ids]);
      const part = rounded(table, "table");
      const bytes = op("Gather", [part("bytes", table.shape), ids]);
      const scales = op("Gather", [part("scales", [table.shape[0]!, 1]), ids]);
      return op("Mul", [op("Cast", [bytes], { to: ELEMENT_TYPES.float32 }), scales]);
    },
  };
}

/** A loop, since `every` takes seconds over a model. */
function isAllFinite(values: Float32Array): boolean {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return false;
  return true;
}
