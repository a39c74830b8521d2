import type { Adapter, Device, Parameter, Precision, Tensor2D } from "@nomen/runtime";
import type { PieceTokenizer } from "@nomen/tokenization";
import { type EncoderConfig, familyOf } from "./config.js";
import type { GetWeight, Network, WeightSpec } from "./families/family.js";
import type { EncodeOptions } from "./layers/transformer-layer.js";
import { reusedArray } from "./store/reused-array.js";
import { mayBeRounded, stackedShape } from "./weights.js";

/** One of an encoder's weights. */
export interface EncoderTensor extends WeightSpec {
  parameter: Parameter;
  adapter?: Adapter | undefined;
  /** The values in 32 bits, with the adapter merged in, even if `parameter` holds them rounded. They may be put in an array from `allocate`. */
  read(allocate?: (length: number) => Float32Array): Promise<Float32Array>;
}

/** A pretrained transformer on a device. It comes from `loadEncoder`, and is not for implementing. */
export interface Encoder {
  readonly device: Device;
  readonly tokenizer: PieceTokenizer;
  readonly config: EncoderConfig;
  readonly width: number;
  /** The longest sentence that it takes, with its start and end pieces. */
  readonly maxPieces: number;
  /** All of them, frozen or not: the weights from the embeddings up, and then `adapters`. */
  readonly parameters: readonly Parameter[];
  /** The parameters of its low-rank adapters, if it has any. */
  readonly adapters: readonly Parameter[];
  /** Its weights by name, the piece embeddings first. */
  readonly tensors: readonly EncoderTensor[];
  /** The folder of the weights under its adapters, even if those were merged in as it was read. */
  readonly baseFolder: string | undefined;
  /** With adapters, the SHA-256 of that folder's weights file. */
  readonly baseChecksum: string | undefined;
  /** 0 for a parameter of the embeddings, and then each layer's number from 1. */
  depthOf(parameter: Parameter): number;
  /**
   * The last layer's states, `[pieces, width]`, of the sentences one after another. A sentence is its piece
   * ids from the tokenizer's `startId` to its `endId`. Call it inside the device's `run` or `backward`.
   */
  encode(sentences: readonly (readonly number[])[], options?: EncodeOptions): Tensor2D;
  /**
   * Ends the training of adapters. The encoder then computes just as its merged folder does, when that is
   * loaded with the same `precision`. It can still be saved in either form.
   */
  mergeAdapters(precision: Precision): Promise<void>;
  dispose(): void;
}

export interface HeldTensor extends EncoderTensor {
  /** Whether `parameter` is held in 8 or 16 bits. */
  isRounded?: boolean;
  /** Disposes of `parameter`, unless another encoder shares it. */
  release(): void;
}

interface Parts extends Pick<Encoder, "device" | "tokenizer" | "config"> {
  /** In the order of `listWeights`. */
  tensors: readonly HeldTensor[];
  baseFolder?: string | undefined;
  baseChecksum?: string | undefined;
}

export function parametersOf(adapter: Adapter | undefined): Parameter[] {
  return adapter ? [adapter.down, adapter.up] : [];
}

export function disposeTensors(tensors: readonly HeldTensor[]): void {
  for (const { release, adapter } of tensors) {
    release();
    for (const parameter of parametersOf(adapter)) parameter.dispose();
  }
}

/** In as few bits as the device can, if that is under 32. It does not keep `values`. */
function roundWeight(device: Device, values: Float32Array, shape: number[]): Parameter | undefined {
  const quantised = device.quantise(values, shape);
  if (quantised) return device.quantisedParameter(quantised, { backward: false });
  return device.halfParameter?.(values, shape);
}

/** The family's network, over weights in the order of `listWeights`. */
export function networkOf(config: EncoderConfig, weights: readonly ReturnType<GetWeight>[]): Network {
  let next = 0;
  return familyOf(config).createNetwork(config, () => weights[next++]!);
}

export function createEncoder({
  device,
  tokenizer,
  config,
  tensors,
  baseFolder,
  baseChecksum,
}: Parts): Encoder {
  const maxPieces = config.positions - config.firstPosition;
  const adapters = tensors.flatMap(({ adapter }) => parametersOf(adapter));
  const ownOf = ({ parameter, adapter }: EncoderTensor): Parameter[] => [parameter, ...parametersOf(adapter)];
  let network = networkOf(config, tensors);
  let lowestTrained = tensors.find((tensor) => ownOf(tensor).some(({ trainable }) => trainable))?.depth;

  return {
    device,
    tokenizer,
    config,
    width: config.width,
    maxPieces,
    get parameters() {
      return [...tensors.map(({ parameter }) => parameter), ...adapters];
    },
    adapters,
    tensors,
    baseFolder,
    baseChecksum,

    depthOf(parameter) {
      const tensor = tensors.find((each) => ownOf(each).includes(parameter));
      if (!tensor) throw new RangeError("the parameter is not one of this encoder's");
      return tensor.depth;
    },

    encode(sentences, { tap, rows, random, precision } = {}) {
      const lengths = sentences.map((sentence) => sentence.length);
      if (lengths.length === 0 || lengths.some((length) => length < 1 || length > maxPieces)) {
        throw new RangeError(`encode needs one or more sentences, each of 1 to ${maxPieces} pieces`);
      }
      // Frozen layers lie at the bottom, so nothing of theirs need be kept for the backward pass.
      const runAt = (depth: number, compute: () => Tensor2D): Tensor2D =>
        device.run(depth >= (lowestTrained ?? Infinity) ? compute : () => device.constant(compute));

      let states = runAt(0, () => network.embed(device, sentences, random));
      for (const [index, layer] of network.layers.entries()) {
        const input = tap?.(states, index) ?? states;
        const options = { lengths, random, precision, rows: index === config.layers - 1 ? rows : undefined };
        states = runAt(index + 1, () => layer(device, input, options));
        input.dispose();
      }
      return states;
    },

    async mergeAdapters(precision) {
      if (adapters.length === 0) return;
      const allocate = reusedArray();
      for (const tensor of tensors.filter((each) => mayBeRounded(device, each))) {
        if (!tensor.adapter && precision === 8 && tensor.isRounded) continue;
        const [values, shape] = [await tensor.read(allocate), stackedShape(tensor)];
        const rounded = precision === 8 ? roundWeight(device, values, shape) : undefined;
        const merged = rounded ?? device.parameter(values.slice(), shape, { trainable: false });
        // One at a time, so that two encoders are never in memory.
        tensor.release();
        Object.assign(tensor, {
          parameter: merged,
          isRounded: Boolean(rounded),
          release: () => merged.dispose(),
        });
      }
      network = networkOf(
        config,
        tensors.map(({ parameter }) => ({ parameter })),
      );
      lowestTrained = undefined;
    },

    dispose: () => disposeTensors(tensors),
  };
}
