import type { Random } from "@nomen/core";
import type { DenseLayer, Device, Dropout, Parameter, Precision, Tensor2D } from "@nomen/runtime";
import type { PieceTokenizer } from "@nomen/tokenization";
import type { EncoderConfig } from "./config.js";
import { arrangeWeights, type Block, type EncoderWeights } from "./weights.js";

export interface EncodeOptions {
  /** The rows wanted, counted through the packed batch. The last layer spends little on the others. */
  rows?: Int32Array;
  /** Turns dropout on, for training. */
  random?: Random;
  /** 8 lets the device round the products through which no gradient flows. The default is 32. */
  precision?: Precision;
}

export interface TappedEncodeOptions extends EncodeOptions {
  /** Sees the states after the embeddings (depth 0) and each layer but the last, and gives those that go on. */
  tap?: (states: Tensor2D, depth: number) => Tensor2D;
}

/** A pretrained transformer on a device. It comes from `loadEncoder`, and is not for implementing. */
export interface Encoder {
  readonly device: Device;
  readonly tokenizer: PieceTokenizer;
  readonly width: number;
  /** The longest sentence that it takes, with its start and end pieces. */
  readonly maxPieces: number;
  /** All of them, from the embeddings up, frozen or not. */
  readonly parameters: readonly Parameter[];
  /**
   * The last layer's states, `[pieces, width]`, of the sentences one after another. A sentence is its piece
   * ids from the tokenizer's `startId` to its `endId`. Call it inside the device's `run` or `backward`.
   */
  encode(sentences: readonly (readonly number[])[], options?: EncodeOptions): Tensor2D;
  dispose(): void;
}

/** All four architectures are this one network; they differ in names, positions and dropout. */
export class BertEncoder implements Encoder {
  readonly device: Device;
  readonly tokenizer: PieceTokenizer;
  readonly config: EncoderConfig;
  readonly width: number;
  readonly maxPieces: number;
  readonly parameters: readonly Parameter[];
  readonly weights: EncoderWeights;

  /** `parameters` are in the order of `listWeights`. */
  constructor(
    device: Device,
    tokenizer: PieceTokenizer,
    config: EncoderConfig,
    parameters: readonly Parameter[],
  ) {
    this.device = device;
    this.tokenizer = tokenizer;
    this.config = config;
    this.width = config.width;
    this.maxPieces = config.positions - config.firstPosition;
    this.parameters = parameters;
    let next = 0;
    this.weights = arrangeWeights(config, () => parameters[next++]!);
  }

  encode(sentences: readonly (readonly number[])[], options: TappedEncodeOptions = {}): Tensor2D {
    const { device } = this;
    const { embeddings, blocks } = this.weights;
    const lengths = sentences.map((sentence) => sentence.length);
    if (lengths.length === 0 || lengths.some((length) => length < 1 || length > this.maxPieces)) {
      throw new RangeError(`encode needs one or more sentences, each of 1 to ${this.maxPieces} pieces`);
    }
    // Frozen layers lie at the bottom, so nothing of theirs need be kept for the backward pass.
    const layer = (own: Parameter, compute: () => Tensor2D): Tensor2D =>
      own.trainable ? device.run(compute) : device.run(() => device.constant(compute));

    let states = layer(embeddings.pieces, () => this.#embed(sentences, options.random));
    for (const [depth, block] of blocks.entries()) {
      const input = options.tap?.(states, depth) ?? states;
      const rows = block === blocks.at(-1) ? options.rows : undefined;
      states = layer(block.qkv.weight, () => this.#runBlock(block, input, lengths, { ...options, rows }));
      input.dispose();
    }
    return states;
  }

  dispose(): void {
    for (const parameter of this.parameters) parameter.dispose();
  }

  #embed(sentences: readonly (readonly number[])[], random: Random | undefined): Tensor2D {
    const { device, config } = this;
    const { pieces, positions, segments, norm } = this.weights.embeddings;
    const ids = Int32Array.from(sentences.flat());
    const places = sentences.flatMap((sentence) => sentence.map((_, place) => config.firstPosition + place));
    const sum = device.embed([
      { table: pieces, ids },
      { table: positions, ids: Int32Array.from(places) },
      ...(segments ? [{ table: segments, ids: new Int32Array(ids.length) }] : []),
    ]);
    return device.dropout(device.addNorm(sum, undefined, norm), dropoutAt(config.dropout, random));
  }

  #runBlock(
    block: Block,
    input: Tensor2D,
    lengths: readonly number[],
    { rows, random, precision }: EncodeOptions,
  ): Tensor2D {
    const { device, config } = this;
    const dense = (x: Tensor2D, layer: DenseLayer): Tensor2D => device.dense(x, layer, precision);
    const wanted = (x: Tensor2D): Tensor2D => (rows ? device.takeRows(x, rows) : x);
    const qkv = dense(input, block.qkv);
    const attended = device.attention(qkv, lengths, config.heads, dropoutAt(config.attentionDropout, random));
    const mixed = device.addNorm(
      dense(wanted(attended), block.attentionOutput),
      wanted(input),
      block.attentionNorm,
      dropoutAt(config.attentionOutputDropout, random),
    );
    const change = dense(device.gelu(dense(mixed, block.up)), block.down);
    return device.addNorm(change, mixed, block.outputNorm, dropoutAt(config.dropout, random));
  }
}

function dropoutAt(rate: number, random: Random | undefined): Dropout | undefined {
  return random && { rate, random };
}
