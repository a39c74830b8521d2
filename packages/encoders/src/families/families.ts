import { BERT, CAMEMBERT, DISTILBERT, ELECTRA, ROBERTA, XLM_ROBERTA } from "./bert.js";
import { DEBERTA } from "./deberta.js";
import type { Family } from "./family.js";

export type Architecture =
  "bert" | "distilbert" | "electra" | "roberta" | "xlm-roberta" | "camembert" | "deberta-v2";

/** By `model_type`. */
export const FAMILIES: Record<Architecture, Family> = {
  bert: BERT,
  distilbert: DISTILBERT,
  electra: ELECTRA,
  roberta: ROBERTA,
  "xlm-roberta": XLM_ROBERTA,
  camembert: CAMEMBERT,
  "deberta-v2": DEBERTA,
};

/** For a `config.json` that is older than `model_type`, as BioBERT's is. Undefined if its other fields do not tell. */
export function inferModelType(json: Record<string, unknown>): string | undefined {
  const className = /^\w+?(?=(For|Model)([A-Z]|$))/.exec(Object(json.architectures)[0] ?? "")?.[0];
  const named = Object.entries(FAMILIES).find(([, family]) => family.className === className);
  if (named) return named[0];
  if ("n_layers" in json && "dim" in json) return "distilbert";
  if (!("hidden_size" in json && "intermediate_size" in json)) return undefined;
  if ("relative_attention" in json) return "deberta-v2";
  if ("num_hidden_groups" in json) return "albert";
  if ("embedding_size" in json) return "electra";
  // RoBERTa's positions start after its padding id, so it has two more than a power of two.
  const isRoberta =
    json.pad_token_id === 1 || Number.isInteger(Math.log2(Number(json.max_position_embeddings) - 2));
  return isRoberta ? "roberta" : "bert";
}
