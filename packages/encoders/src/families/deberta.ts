import * as z from "zod";
import { BERT, BERT_LAYER, bertSchema, bertShape } from "./bert.js";
import { createBertNetwork } from "./bert-network.js";
import { createDisentangledAttention } from "./disentangled-attention.js";
import type { Family, Shape } from "./family.js";

const debertaSchema = bertSchema.extend({
  type_vocab_size: z.int().min(0).default(0),
  layer_norm_eps: z.number().positive().default(1e-7),
  position_biased_input: z.boolean().default(true),
  position_buckets: z.int().default(-1),
  max_relative_positions: z.int().default(-1),
});

function debertaShape(json: unknown): Shape {
  const config = debertaSchema.parse(json);
  const { position_buckets: buckets, max_relative_positions: given } = config;
  return {
    ...bertShape(config),
    relativePositions: {
      buckets: Math.max(0, buckets),
      farthest: given > 0 ? given : config.max_position_embeddings,
      areAlone: !config.position_biased_input,
    },
  };
}

/** Both `["p2c", "c2p"]` and `"p2c|c2p"` are written. */
function partsOf(setting: unknown): string {
  const parts = String(setting ?? "none")
    .toLowerCase()
    .split(/[|,]/);
  return parts
    .map((part) => part.trim())
    .sort()
    .join("|");
}

const DEBERTA_LAYER = {
  ...BERT_LAYER,
  qkv: ["attention.self.query_proj", "attention.self.key_proj", "attention.self.value_proj"],
};

/**
 * DeBERTa-v3 and mDeBERTa, which transformers files under `deberta-v2`. It keeps BERT's names for the
 * masked-language head, which only a model that transformers went on to train has. The `lm_predictions` of
 * Microsoft's checkpoints cannot fill in a mask, since v3 was trained to spot replaced pieces instead.
 */
export const DEBERTA: Family = {
  ...BERT,
  label: "DeBERTa-v3",
  readShape: debertaShape,
  fixedSettings: (json) => ({
    relative_attention: [json.relative_attention ?? false, true],
    share_att_key: [json.share_att_key ?? false, true],
    pos_att_type: [partsOf(json.pos_att_type), "c2p|p2c"],
    norm_rel_ebd: [partsOf(json.norm_rel_ebd), "layer_norm"],
    conv_kernel_size: [json.conv_kernel_size, 0],
    embedding_size: [json.embedding_size, json.hidden_size],
    attention_head_size: [
      json.attention_head_size,
      Number(json.hidden_size) / Number(json.num_attention_heads),
    ],
  }),
  createNetwork: (shape, get) => createBertNetwork(DEBERTA_LAYER, shape, get, createDisentangledAttention),
  prefix: "deberta",
  className: "DebertaV2",
};
