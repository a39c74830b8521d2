import type { DenseLayer, NormLayer, Parameter } from "@nomen/runtime";
import type { Architecture, EncoderConfig } from "./config.js";

// The names that transformers gives to weights appear in this file alone.

interface Embeddings {
  pieces: Parameter;
  positions: Parameter;
  segments: Parameter | undefined;
  norm: NormLayer;
}

export interface Block {
  qkv: DenseLayer;
  attentionOutput: DenseLayer;
  attentionNorm: NormLayer;
  up: DenseLayer;
  down: DenseLayer;
  outputNorm: NormLayer;
}

export interface EncoderWeights {
  embeddings: Embeddings;
  blocks: Block[];
}

/** One parameter, and where a checkpoint keeps it. */
export interface WeightSpec {
  /** Several names are stacked along the first axis: queries, keys and values make one product. */
  names: string[];
  /** The shape of each named tensor. */
  shape: number[];
  /** 0 for the embeddings, then each block's number from 1. */
  depth: number;
}

const BERT_BLOCK = {
  root: "encoder.layer",
  qkv: ["attention.self.query", "attention.self.key", "attention.self.value"],
  attentionOutput: "attention.output.dense",
  attentionNorm: "attention.output.LayerNorm",
  up: "intermediate.dense",
  down: "output.dense",
  outputNorm: "output.LayerNorm",
};

const DISTILBERT_BLOCK: typeof BERT_BLOCK = {
  root: "transformer.layer",
  qkv: ["attention.q_lin", "attention.k_lin", "attention.v_lin"],
  attentionOutput: "attention.out_lin",
  attentionNorm: "sa_layer_norm",
  up: "ffn.lin1",
  down: "ffn.lin2",
  outputNorm: "output_layer_norm",
};

const TOKEN_CLASSIFIERS = {
  bert: "BertForTokenClassification",
  distilbert: "DistilBertForTokenClassification",
  roberta: "RobertaForTokenClassification",
  "xlm-roberta": "XLMRobertaForTokenClassification",
};

/** Where a checkpoint keeps its masked-language head. The output weights are the piece embeddings. */
interface MaskedLanguageNames {
  model: string;
  transform: string;
  norm: string;
  /** Tied copies, of which a checkpoint may keep any one. The first is written. */
  outputBias: string[];
}

const ROBERTA_MASKED_LANGUAGE = {
  transform: "lm_head.dense",
  norm: "lm_head.layer_norm",
  outputBias: ["lm_head.bias", "lm_head.decoder.bias"],
};

export const MASKED_LANGUAGE_NAMES: Record<Architecture, MaskedLanguageNames> = {
  bert: {
    model: "BertForMaskedLM",
    transform: "cls.predictions.transform.dense",
    norm: "cls.predictions.transform.LayerNorm",
    outputBias: ["cls.predictions.bias", "cls.predictions.decoder.bias"],
  },
  distilbert: {
    model: "DistilBertForMaskedLM",
    transform: "vocab_transform",
    norm: "vocab_layer_norm",
    outputBias: ["vocab_projector.bias"],
  },
  roberta: { model: "RobertaForMaskedLM", ...ROBERTA_MASKED_LANGUAGE },
  "xlm-roberta": { model: "XLMRobertaForMaskedLM", ...ROBERTA_MASKED_LANGUAGE },
};

export const HEAD_NAMES = { weight: "classifier.weight", bias: "classifier.bias" };

export function tokenClassifierName({ architecture }: EncoderConfig): string {
  return TOKEN_CLASSIFIERS[architecture];
}

/** The name under which a model with a head keeps one of its encoder's tensors. */
export function storedName({ architecture }: EncoderConfig, name: string): string {
  return `${architecture === "xlm-roberta" ? "roberta" : architecture}.${name}`;
}

/** A bare encoder has no prefix, and checkpoints that came from TensorFlow say gamma and beta. */
export function possibleNames(config: EncoderConfig, name: string): string[] {
  const old = name
    .replace(/LayerNorm\.weight$/, "LayerNorm.gamma")
    .replace(/LayerNorm\.bias$/, "LayerNorm.beta");
  return [name, old].flatMap((variant) => [storedName(config, variant), variant]);
}

/** Lays out an encoder, asking `get` for each parameter in a fixed order. */
export function arrangeWeights(config: EncoderConfig, get: (spec: WeightSpec) => Parameter): EncoderWeights {
  const { width, innerWidth, normEpsilon } = config;
  const norm = (name: string, depth: number): NormLayer => ({
    gain: get({ names: [`${name}.weight`], shape: [width], depth }),
    bias: get({ names: [`${name}.bias`], shape: [width], depth }),
    epsilon: normEpsilon,
  });
  const table = (name: string, entries: number): Parameter =>
    get({ names: [`embeddings.${name}.weight`], shape: [entries, width], depth: 0 });

  const block = (index: number): Block => {
    const parts = config.architecture === "distilbert" ? DISTILBERT_BLOCK : BERT_BLOCK;
    const [root, depth] = [`${parts.root}.${index}`, index + 1];
    const dense = (names: string[], inputs: number, outputs: number): DenseLayer => ({
      weight: get({ names: names.map((name) => `${root}.${name}.weight`), shape: [outputs, inputs], depth }),
      bias: get({ names: names.map((name) => `${root}.${name}.bias`), shape: [outputs], depth }),
    });
    return {
      qkv: dense(parts.qkv, width, width),
      attentionOutput: dense([parts.attentionOutput], width, width),
      attentionNorm: norm(`${root}.${parts.attentionNorm}`, depth),
      up: dense([parts.up], width, innerWidth),
      down: dense([parts.down], innerWidth, width),
      outputNorm: norm(`${root}.${parts.outputNorm}`, depth),
    };
  };

  return {
    embeddings: {
      pieces: table("word_embeddings", config.vocabularySize),
      positions: table("position_embeddings", config.positions),
      segments: config.segments ? table("token_type_embeddings", config.segments) : undefined,
      norm: norm("embeddings.LayerNorm", 0),
    },
    blocks: Array.from({ length: config.layers }, (_, index) => block(index)),
  };
}

/** The encoder's parameters, in the order in which `arrangeWeights` asks for them. */
export function listWeights(config: EncoderConfig): WeightSpec[] {
  const specs: WeightSpec[] = [];
  arrangeWeights(config, (spec) => {
    specs.push(spec);
    return undefined as never;
  });
  return specs;
}
