import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ARCHITECTURES, copyModel } from "../test/helpers.js";
import { readConfig } from "./config.js";

test.each(["gpt2", "deberta", "constructor"])(
  "%s is refused with the supported architectures",
  async (type) => {
    await expect(readConfig(copyModel("bert", { model_type: type }), "acme/model")).rejects.toMatchObject({
      code: "UNSUPPORTED_MODEL",
      message: `acme/model: its architecture is "${type}"; the supported ones are BERT, DistilBERT, ELECTRA, RoBERTa, XLM-RoBERTa, CamemBERT, DeBERTa-v3`,
    });
  },
);

test.each([
  ["bert", { hidden_act: "relu" }, "hidden_act"],
  ["distilbert", { activation: "relu" }, "activation"],
  ["bert", { position_embedding_type: "relative_key" }, "position_embedding_type"],
  ["roberta", { is_decoder: true }, "is_decoder"],
  ["bert", { hidden_size: 6 }, "multiple of 4"],
  ["electra", { embedding_size: 6 }, "multiple of 4"],
  ["deberta-v2", { conv_kernel_size: 3 }, "conv_kernel_size is 3"],
  ["deberta-v2", { share_att_key: undefined }, "share_att_key is false"],
  ["deberta-v2", { pos_att_type: ["c2p"] }, "pos_att_type"],
  ["deberta-v2", { norm_rel_ebd: undefined }, "norm_rel_ebd"],
  ["bert", { model_type: undefined, architectures: ["AlbertModel"], num_hidden_groups: 1 }, '"albert"'],
])("%s with %j is unsupported", async (architecture, settings, reason) => {
  await expect(readConfig(copyModel(architecture, settings))).rejects.toMatchObject({
    code: "UNSUPPORTED_MODEL",
    message: expect.stringContaining(reason),
  });
});

test.each([
  ["bert", { model_type: undefined, architectures: ["GPT2Model"], hidden_size: undefined }, "model_type"],
  ["bert", { hidden_size: "8" }, "hidden_size"],
  ["bert", { num_hidden_layers: 0 }, "num_hidden_layers"],
  ["bert", { hidden_dropout_prob: 1 }, "hidden_dropout_prob"],
  ["bert", { num_attention_heads: 3 }, "number of heads"],
  ["distilbert", { dim: undefined }, "dim"],
  ["roberta", { pad_token_id: 30 }, "no room for a word"],
])("%s with %j is damaged", async (architecture, settings, reason) => {
  const folder = copyModel(architecture, settings);
  await expect(readConfig(folder)).rejects.toMatchObject({
    code: "DAMAGED_MODEL",
    file: join(folder, "config.json"),
    message: expect.stringContaining(reason),
  });
});

test.each(["null", "[]", "7"])("a config that is just %s is damaged", async (text) => {
  const folder = copyModel("bert");
  writeFileSync(join(folder, "config.json"), text);
  await expect(readConfig(folder)).rejects.toMatchObject({ code: "DAMAGED_MODEL" });
});

test("each dropout rate comes from its own setting", async () => {
  const bert = copyModel("bert", {
    hidden_dropout_prob: 0.2,
    attention_probs_dropout_prob: 0.3,
    classifier_dropout: 0.4,
  });
  expect(await readConfig(bert)).toMatchObject({
    dropout: 0.2,
    attentionDropout: 0.3,
    attentionOutputDropout: 0.2,
    headDropout: 0.4,
  });
  const distilbert = copyModel("distilbert", { dropout: 0.2, attention_dropout: 0.3 });
  expect(await readConfig(distilbert)).toMatchObject({
    dropout: 0.2,
    attentionDropout: 0.3,
    attentionOutputDropout: 0,
    headDropout: 0.2,
  });
});

test.each(ARCHITECTURES)(
  "%s is known without its model_type, by its class or else its sizes",
  async (architecture) => {
    const whole = await readConfig(copyModel(architecture));
    expect(await readConfig(copyModel(architecture, { model_type: undefined }))).toEqual(whole);
    const bare = await readConfig(
      copyModel(architecture, { model_type: undefined, architectures: undefined }),
    );
    // These three compute alike.
    expect(bare.json.model_type).toBe(architecture.replace(/xlm-roberta|camembert/, "roberta"));
  },
);

test("DeBERTa's kinds of attention may be written as one string, as Microsoft's are", async () => {
  await expect(readConfig(copyModel("deberta-v2", { pos_att_type: "p2c|c2p" }))).resolves.toMatchObject({
    relativePositions: { buckets: 8, farthest: 24, areAlone: true },
  });
});
