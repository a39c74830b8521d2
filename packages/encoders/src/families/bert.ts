import * as z from "zod";
import { createBertNetwork, type LayerNames } from "./bert-network.js";
import type { Family, Shape } from "./family.js";

const count = z.int().min(1);
const layerCount = count.max(1000);
const rate = z.number().min(0).lt(1);

export const bertSchema = z.object({
  num_hidden_layers: layerCount,
  hidden_size: count,
  num_attention_heads: count,
  intermediate_size: count,
  vocab_size: count,
  max_position_embeddings: count,
  type_vocab_size: count.default(2),
  pad_token_id: z.int().min(0).nullish(),
  layer_norm_eps: z.number().positive().default(1e-12),
  hidden_dropout_prob: rate.default(0.1),
  attention_probs_dropout_prob: rate.default(0.1),
  classifier_dropout: rate.nullish(),
});

const electraSchema = bertSchema.extend({ embedding_size: count.default(128) });

const distilbertSchema = z.object({
  n_layers: layerCount,
  dim: count,
  n_heads: count,
  hidden_dim: count,
  vocab_size: count,
  max_position_embeddings: count,
  dropout: rate.default(0.1),
  attention_dropout: rate.default(0.1),
});

export function bertShape(config: z.infer<typeof bertSchema>): Shape {
  return {
    layers: config.num_hidden_layers,
    width: config.hidden_size,
    heads: config.num_attention_heads,
    innerWidth: config.intermediate_size,
    vocabularySize: config.vocab_size,
    positions: config.max_position_embeddings,
    firstPosition: 0,
    segments: config.type_vocab_size,
    normEpsilon: config.layer_norm_eps,
    dropout: config.hidden_dropout_prob,
    attentionDropout: config.attention_probs_dropout_prob,
    attentionOutputDropout: config.hidden_dropout_prob,
    headDropout: config.classifier_dropout ?? config.hidden_dropout_prob,
  };
}

function robertaShape(json: unknown): Shape {
  const config = bertSchema.parse(json);
  return { ...bertShape(config), firstPosition: (config.pad_token_id ?? 1) + 1 };
}

function electraShape(json: unknown): Shape {
  const config = electraSchema.parse(json);
  const { embedding_size, hidden_size } = config;
  return {
    ...bertShape(config),
    embeddingWidth: embedding_size === hidden_size ? undefined : embedding_size,
  };
}

function distilbertShape(json: unknown): Shape {
  const config = distilbertSchema.parse(json);
  return {
    layers: config.n_layers,
    width: config.dim,
    heads: config.n_heads,
    innerWidth: config.hidden_dim,
    vocabularySize: config.vocab_size,
    positions: config.max_position_embeddings,
    firstPosition: 0,
    segments: 0,
    normEpsilon: 1e-12,
    dropout: config.dropout,
    attentionDropout: config.attention_dropout,
    attentionOutputDropout: 0,
    headDropout: config.dropout,
  };
}

export const BERT_LAYER: LayerNames = {
  root: "encoder.layer",
  qkv: ["attention.self.query", "attention.self.key", "attention.self.value"],
  attentionOutput: "attention.output.dense",
  attentionNorm: "attention.output.LayerNorm",
  up: "intermediate.dense",
  down: "output.dense",
  outputNorm: "output.LayerNorm",
};

const DISTILBERT_LAYER: LayerNames = {
  root: "transformer.layer",
  qkv: ["attention.q_lin", "attention.k_lin", "attention.v_lin"],
  attentionOutput: "attention.out_lin",
  attentionNorm: "sa_layer_norm",
  up: "ffn.lin1",
  down: "ffn.lin2",
  outputNorm: "output_layer_norm",
};

export const BERT: Family = {
  label: "BERT",
  readShape: (json) => bertShape(bertSchema.parse(json)),
  layersField: "num_hidden_layers",
  createNetwork: (shape, get) => createBertNetwork(BERT_LAYER, shape, get),
  prefix: "bert",
  className: "Bert",
  maskedLanguage: {
    transform: "cls.predictions.transform.dense",
    norm: "cls.predictions.transform.LayerNorm",
    outputBias: ["cls.predictions.bias", "cls.predictions.decoder.bias"],
  },
};

export const DISTILBERT: Family = {
  label: "DistilBERT",
  readShape: distilbertShape,
  layersField: "n_layers",
  createNetwork: (shape, get) => createBertNetwork(DISTILBERT_LAYER, shape, get),
  prefix: "distilbert",
  className: "DistilBert",
  maskedLanguage: {
    transform: "vocab_transform",
    norm: "vocab_layer_norm",
    outputBias: ["vocab_projector.bias"],
  },
};

/** It was trained to spot replaced pieces, and has no head that fills in a mask. */
export const ELECTRA: Family = {
  ...BERT,
  label: "ELECTRA",
  readShape: electraShape,
  prefix: "electra",
  className: "Electra",
  maskedLanguage: undefined,
};

export const ROBERTA: Family = {
  ...BERT,
  label: "RoBERTa",
  readShape: robertaShape,
  prefix: "roberta",
  className: "Roberta",
  maskedLanguage: {
    transform: "lm_head.dense",
    norm: "lm_head.layer_norm",
    outputBias: ["lm_head.bias", "lm_head.decoder.bias"],
  },
};

export const XLM_ROBERTA: Family = { ...ROBERTA, label: "XLM-RoBERTa", className: "XLMRoberta" };

export const CAMEMBERT: Family = { ...ROBERTA, label: "CamemBERT", className: "Camembert" };
