import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRandom } from "@nomen/core";
import { loadTokenizer } from "@nomen/tokenization";
import * as tf from "@tensorflow/tfjs-core";
import { describe, expect, test } from "vitest";
import { openGpus } from "../../../runtime/test/gpus.js";
import {
  copyModel,
  device as cpu,
  expectClose,
  fixture,
  load,
  lossOf,
  temporaryFolder,
  valuesOf,
} from "../../test/helpers.js";
import { writeRandomModel } from "../../test/random-model.js";
import { createMomentumCopy } from "../momentum-copy.js";
import { rowsOfOffsets } from "./disentangled-attention.js";

const { folder } = fixture("deberta-v2");
/** Made by scripts/parity/deberta.py. */
const answers = JSON.parse(readFileSync(join(folder, "../deberta.json"), "utf8"));
const { ids } = answers;
const gradientOf = ({ names }) => names.flatMap((name) => answers.gradients[name]);

test.each([
  [false, answers.pieces],
  [true, answers.lowerCasePieces],
])("has transformers' pieces, also once saved (do_lower_case: %s)", async (do_lower_case, pieces) => {
  const [source, saved] = [temporaryFolder(), temporaryFolder()];
  cpSync(join(folder, "spm.model"), join(source, "spm.model"));
  writeFileSync(join(source, "tokenizer_config.json"), JSON.stringify({ do_lower_case }));
  await (await loadTokenizer(source)).save(saved);
  for (const { encodeWord } of [await loadTokenizer(source), await loadTokenizer(saved)])
    expect(Object.fromEntries(Object.keys(pieces).map((word) => [word, encodeWord(word)]))).toEqual(pieces);
  expect(readFileSync(join(saved, "tokenizer_config.json"), "utf8").includes("true")).toBe(do_lower_case);
});

test("has transformers' bucket for every offset of the real models", () => {
  const rows = rowsOfOffsets({ buckets: 256, farthest: 512 }, 511);
  expect(rows.slice(511).map((row) => 256 - row)).toEqual(answers.buckets);
  expect(
    rows
      .slice(0, 512)
      .reverse()
      .map((row) => row - 256),
  ).toEqual(answers.buckets);
});

test.each(answers.variants)("has transformers' states under %j", async (settings, states) => {
  const encoder = await load(copyModel("deberta-v2", settings));
  expectClose(await valuesOf(() => encoder.encode(ids)), states);
});

describe.each([cpu, ...(await openGpus())])("on $name", (device) => {
  test("has transformers' states, and its gradient for every weight", async () => {
    const encoder = await load(folder, { device, train: {} });
    const states = device.run(() => encoder.encode(ids));
    expectClose(await states.data(), answers.states);
    device.backward(() => lossOf(encoder.encode(ids))).dispose();
    expect(encoder.tensors.flatMap(({ names }) => names).sort()).toEqual(
      Object.keys(answers.gradients).sort(),
    );
    for (const tensor of encoder.tensors)
      expectClose(await tensor.parameter.readGradient(), gradientOf(tensor), 1e-4);
  });

  // By default `webgpu` holds the frozen weights, and the table of offsets, in 16 bits. Gradients reach 11.
  test.for([
    { precision: 32, tolerance: 1e-4 },
    ...(device.halfParameter ? [{ precision: 8, tolerance: 0.05 }] : []),
  ])(
    "an adapter's gradient follows from its weight's, with the offsets' share (precision $precision)",
    async ({ precision, tolerance }) => {
      const encoder = await load(folder, { device, train: { adapterRank: 1 }, precision });
      device.backward(() => lossOf(encoder.encode(ids))).dispose();
      for (const { adapter, ...tensor } of encoder.tensors.filter(({ isDense }) => isDense)) {
        const [down, whole] = [await adapter.down.read(), gradientOf(tensor)];
        const expected = Array.from({ length: adapter.up.shape[0] }, (_, row) =>
          down.reduce((sum, value, i) => sum + adapter.scale * value * whole[row * down.length + i], 0),
        );
        expectClose(await adapter.up.readGradient(), expected, tolerance);
      }
    },
  );
});

test("over 8-bit weights, adapters get nearly the same gradients, and a momentum copy the same states", async () => {
  const { json } = (await load(folder)).config;
  const wide = await writeRandomModel(temporaryFolder(), {
    ...json,
    hidden_size: 32,
    intermediate_size: 64,
    vocab_size: 8,
  });
  const sentences = [
    [2, 5, 6, 7, 5, 5, 6, 3],
    [2, 7, 3],
  ];
  const open = (precision) => load(wide, { train: { adapterRank: 2 }, precision });
  const [rounded, exact] = [await open(8), await open(32)];
  const before = tf.memory().numTensors;
  const [a, b] = await Promise.all(
    [rounded, exact].map(async (encoder) => {
      cpu.backward(() => lossOf(encoder.encode(sentences, { random: createRandom(1) }))).dispose();
      const gradients = await Promise.all(encoder.adapters.map((part) => part.readGradient()));
      return gradients.flatMap((gradient) => [...gradient]);
    }),
  );
  expect(tf.memory().numTensors).toBe(before);
  expect(a).not.toEqual(b);
  expect(
    a.reduce((sum, value, i) => sum + value * b[i], 0) / Math.hypot(...a) / Math.hypot(...b),
  ).toBeGreaterThan(0.99);

  const copy = await createMomentumCopy(rounded);
  expectClose(await valuesOf(() => copy.encode(sentences)), await valuesOf(() => rounded.encode(sentences)));
});
