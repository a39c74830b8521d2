import type { Random } from "@nomen/core";
import type { Adapter, Device, Parameter, Precision, Tensor2D } from "@nomen/runtime";
import type { ModelBuilder, onnxLayers } from "@nomen/runtime/internal";
import type { LayerOptions } from "../layers/transformer-layer.js";

/** The sizes and rates of a network, in the same words for every family. */
export interface Shape {
  layers: number;
  width: number;
  heads: number;
  innerWidth: number;
  vocabularySize: number;
  positions: number;
  /** RoBERTa numbers its positions from just after its padding id. */
  firstPosition: number;
  /** 0 when the model has no segment embeddings. */
  segments: number;
  normEpsilon: number;
  dropout: number;
  attentionDropout: number;
  /** DistilBERT has no dropout here. */
  attentionOutputDropout: number;
  headDropout: number;
  /** ELECTRA's embeddings, where they are narrower than its layers. */
  embeddingWidth?: number | undefined;
  relativePositions?: RelativePositions;
}

/** How DeBERTa tells the offsets between pieces apart. */
export interface RelativePositions {
  /** On either side. With 0, each offset has a row of its own. */
  buckets: number;
  /** Offsets beyond it are all alike. */
  farthest: number;
  /** Whether the embeddings have no absolute positions. */
  areAlone: boolean;
}

/** Settings that would need other operations than ours: what a config has, if anything, and what we can run. */
export type FixedSettings = Record<string, [found: unknown, supported: unknown]>;

/** One parameter, and where a weights file keeps it. */
export interface WeightSpec {
  /** Several names are stacked along the first axis: queries, keys and values make one product. */
  names: string[];
  /** The shape of each named tensor. */
  shape: number[];
  /** 0 for the embeddings, then each layer's number from 1. */
  depth: number;
  /** The weight of a dense layer, which can take an adapter and be held in 8 bits. */
  isDense?: boolean;
}

export type GetWeight = (spec: WeightSpec) => { parameter: Parameter; adapter?: Adapter | undefined };

export interface GraphInputs {
  /** Both are `[batch, pieces]`. */
  ids: string;
  mask: string;
  precision: Precision;
}

/** What a family computes from its weights. */
export interface Network {
  embed(device: Device, sentences: readonly (readonly number[])[], random: Random | undefined): Tensor2D;
  layers: ((device: Device, input: Tensor2D, options: LayerOptions) => Tensor2D)[];
  /** The same in ONNX, over a padded batch. It returns the last layer's states. */
  buildGraph(model: ModelBuilder, layers: ReturnType<typeof onnxLayers>, inputs: GraphInputs): string;
}

/** All that differs between kinds of encoder. Loading, adapters, saving and export work from this alone. */
export interface Family {
  /** What people call it. */
  label: string;
  /** From `config.json`. It throws Zod's error. */
  readShape(json: unknown): Shape;
  fixedSettings?(json: Record<string, unknown>): FixedSettings;
  /** The field of `config.json` that counts the layers. */
  layersField: string;
  /** Asks for each weight once, in a fixed order, and for the piece embeddings first. */
  createNetwork(shape: Shape, get: GetWeight): Network;
  /** Of the encoder's tensors, in a model that has a head. */
  prefix: string;
  /** transformers' classes start with it, as in `BertForMaskedLM`. */
  className: string;
  /** The masked-language head's tensors. Of the tied `outputBias`, a file may keep any; the first is written. */
  maskedLanguage?: { transform: string; norm: string; outputBias: string[] };
}
