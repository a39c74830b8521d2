import { rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@nomen/core";
import { describe, expect, test } from "vitest";
import {
  ARCHITECTURES,
  copyModel,
  device,
  expectClose,
  fixture,
  load,
  renameTensors,
  valuesOf,
} from "../test/helpers.js";
import { loadEncoder, readHead } from "./load-encoder.js";

const bare = (name) => name.replace(/^(bert|distilbert|roberta|electra|deberta)\./, "");
const old = (name) =>
  name.replace("LayerNorm.weight", "LayerNorm.gamma").replace("LayerNorm.bias", "LayerNorm.beta");

describe.each(ARCHITECTURES)("%s", (architecture) => {
  test.each([
    ["no prefix", bare],
    ["gamma and beta", old],
    ["both", (name) => bare(old(name))],
  ])("loads from names with %s", async (_, rename) => {
    const { ids, states } = fixture(architecture);
    const folder = copyModel(architecture);
    await renameTensors(folder, rename);
    const encoder = await load(folder);
    expectClose(await valuesOf(() => encoder.encode(ids)), states);
  });
});

test.each([
  [undefined, 0],
  [{}, 29],
  [{ frozenLayers: 2 }, 0],
])("train: %j frees %i parameters", async (train, count) => {
  const { parameters } = await load(fixture("bert").folder, { train });
  expect(parameters.filter(({ trainable }) => trainable)).toHaveLength(count);
});

test.each([
  [{ frozenLayers: 3 }, "from 0 to 2"],
  [{ frozenLayers: -1 }, "from 0 to 2"],
  [{ frozenLayers: 0.5 }, "from 0 to 2"],
  [{ frozenLayers: 1, freezeEmbeddings: false }, "freezeEmbeddings"],
])("refuses train: %j", async (train, reason) => {
  await expect(load(fixture("bert").folder, { train })).rejects.toMatchObject({
    code: "BAD_SETTING",
    message: expect.stringContaining(reason),
  });
});

describe.each(["config.json", "tokenizer.json", "model.safetensors"])("%s is named", (name) => {
  test.each([
    ["missing", (file) => rmSync(file)],
    ["empty", (file) => truncateSync(file, 0)],
    ["cut early", (file) => truncateSync(file, 40)],
    ["cut late", (file) => truncateSync(file, statSync(file).size - 4)],
  ])("when %s", async (_, damage) => {
    const folder = copyModel("bert");
    damage(join(folder, name));
    const error = await load(folder).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.file).toBe(join(folder, name));
  });
});

test.each([
  [
    { intermediate_size: 16 },
    "model.safetensors",
    "intermediate.dense.weight is [12,8], but config.json implies [16,8]",
  ],
  [{ num_hidden_layers: 3 }, "model.safetensors", "it has no encoder.layer.2.attention.self.query.weight"],
  [{ vocab_size: 10 }, "", "its tokenizer has 42 pieces"],
])("files that disagree with %j are damaged", async (settings, name, reason) => {
  const folder = copyModel("bert", settings);
  await expect(load(folder)).rejects.toMatchObject({
    code: "DAMAGED_MODEL",
    file: join(folder, name),
    message: expect.stringContaining(reason),
  });
});

describe("no parameter is left behind", () => {
  function countingDevice() {
    const live = new Set();
    const parameter = () => {
      const made = { dispose: () => live.delete(made) };
      live.add(made);
      return made;
    };
    return { live, device: { ...device, parameter } };
  }

  test("by dispose", async () => {
    const { live, device } = countingDevice();
    const encoder = await loadEncoder(fixture("bert").folder, { device });
    expect(live.size).toBe(29);
    encoder.dispose();
    expect(live.size).toBe(0);
  });

  test("by a damaged encoder", async () => {
    const { live, device } = countingDevice();
    await expect(loadEncoder(copyModel("bert", { num_hidden_layers: 3 }), { device })).rejects.toThrow(
      "damaged",
    );
    expect(live.size).toBe(0);
  });

  test("by a damaged head", async () => {
    const { live, device } = countingDevice();
    const folder = copyModel("bert");
    await renameTensors(folder, (name) => name.replace("classifier.bias", "lost"));
    await expect(readHead(folder, { device, width: 8 }, 3)).rejects.toThrow("it has no classifier.bias");
    expect(live.size).toBe(0);
  });
});

test("stops when cancelled", async () => {
  const signal = AbortSignal.abort();
  await expect(load(fixture("bert").folder, { signal })).rejects.toBe(signal.reason);
});
