import type { Random } from "@nomen/core";
import type { Scalar, Tensor, Tensor2D } from "@tensorflow/tfjs-core";

/** Weights that live on one device. A trainable one gathers its own gradient until the next update. */
export interface Parameter {
  readonly shape: readonly number[];
  readonly trainable: boolean;
  /** A copy of the values. */
  read(): Promise<Float32Array>;
  write(values: Float32Array): void;
  /** A copy of the gradient gathered since the last update. */
  readGradient(): Promise<Float32Array>;
  dispose(): void;
}

/** A low-rank change to a weight (LoRA; Hu et al., 2021): weight + scale · up · down. */
export interface Adapter {
  /** `[rank, inputs]`. */
  down: Parameter;
  /** `[outputs, rank]`. */
  up: Parameter;
  scale: number;
}

export interface DenseLayer {
  /** `[outputs, inputs]`, as in PyTorch. */
  weight: Parameter;
  bias: Parameter;
  adapter?: Adapter | undefined;
  activation?: "gelu" | undefined;
}

/** The bits of the factors in a product. */
export type Precision = 8 | 32;

export interface NormLayer {
  gain: Parameter;
  bias: Parameter;
  epsilon: number;
}

export interface Dropout {
  rate: number;
  random: Random;
}

export interface Lookup {
  /** `[entries, width]`. */
  table: Parameter;
  ids: Int32Array;
}

/**
 * The coarse operations that models are written in. A batch is packed, never padded: one `[pieces, width]`
 * matrix and a list of sentence lengths. Results are TensorFlow.js tensors, to which its own operations
 * apply too, though on `cpu` those are fast enough for small tensors only.
 */
export interface Operations {
  /**
   * activation(x · weightᵀ + bias), with the adapter's change to the weight. A precision of 8 lets a device
   * round `x` and the weight, where no gradient is needed.
   */
  dense(x: Tensor2D, layer: DenseLayer, precision?: Precision): Tensor2D;
  /** The exact form, x · Φ(x). */
  gelu(x: Tensor2D): Tensor2D;
  dropout(x: Tensor2D, dropout: Dropout | undefined): Tensor2D;
  /** layerNorm(dropout(x) + skip). The width is a multiple of 4. */
  addNorm(x: Tensor2D, skip: Tensor2D | undefined, layer: NormLayer, dropout?: Dropout): Tensor2D;
  /** Self-attention within each sentence, from `[pieces, 3 · width]` (queries, keys, values) to `[pieces, width]`. */
  attention(qkv: Tensor2D, lengths: readonly number[], heads: number, dropout?: Dropout): Tensor2D;
  /** A device's own kernel for `relativeAttention`, which is the function to call. */
  relativeAttention?(
    qkv: Tensor2D,
    offsets: Tensor2D,
    lengths: readonly number[],
    heads: number,
    dropout?: Dropout,
  ): Tensor2D;
  /** The sum of the looked-up rows of each table. */
  embed(lookups: readonly Lookup[]): Tensor2D;
  takeRows(x: Tensor2D, rows: Int32Array): Tensor2D;
  /** Σ weights[i] · −log softmax(logits[i])[labels[i]]. */
  crossEntropy(logits: Tensor2D, labels: Int32Array, weights: Float32Array): Scalar;
  /** A parameter as a tensor, so that TensorFlow.js's own operations can train it. */
  watch(parameter: Parameter): Tensor;
}
