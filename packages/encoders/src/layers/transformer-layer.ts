import type { Random } from "@nomen/core";
import type { DenseLayer, Device, Dropout, NormLayer, Precision, Tensor2D } from "@nomen/runtime";

export interface EncodeOptions {
  /** The rows wanted, counted through the packed batch. The last layer spends little on the others. */
  rows?: Int32Array;
  /** Turns dropout on, for training. */
  random?: Random;
  /** 8 lets the device round the products through which no gradient flows. The default is 32. */
  precision?: Precision;
  /** Sees the states after the embeddings (depth 0) and each layer but the last, and gives those that go on. */
  tap?: (states: Tensor2D, depth: number) => Tensor2D;
}

export interface LayerOptions extends Omit<EncodeOptions, "tap"> {
  /** Of the packed sentences. */
  lengths: readonly number[];
}

/** Self-attention and a feed-forward network, each followed by a layer norm. */
export interface TransformerLayer {
  qkv: DenseLayer;
  attentionOutput: DenseLayer;
  attentionNorm: NormLayer;
  up: DenseLayer;
  down: DenseLayer;
  outputNorm: NormLayer;
}

interface LayerSettings {
  dropout: number;
  attentionOutputDropout: number;
}

/** All that follows the attention itself. */
export function finishTransformerLayer(
  device: Device,
  layer: TransformerLayer,
  settings: LayerSettings,
  input: Tensor2D,
  attended: Tensor2D,
  { rows, random, precision }: LayerOptions,
): Tensor2D {
  const dense = (x: Tensor2D, part: DenseLayer): Tensor2D => device.dense(x, part, precision);
  const wanted = (x: Tensor2D): Tensor2D => (rows ? device.takeRows(x, rows) : x);
  const mixed = device.addNorm(
    dense(wanted(attended), layer.attentionOutput),
    wanted(input),
    layer.attentionNorm,
    dropoutAt(settings.attentionOutputDropout, random),
  );
  const change = dense(dense(mixed, { ...layer.up, activation: "gelu" }), layer.down);
  return device.addNorm(change, mixed, layer.outputNorm, dropoutAt(settings.dropout, random));
}

export function dropoutAt(rate: number, random: Random | undefined): Dropout | undefined {
  return random && { rate, random };
}
