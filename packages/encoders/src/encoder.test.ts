import { createRandom } from "@nomen/core";
import * as tf from "@tensorflow/tfjs-core";
import { describe, expect, test } from "vitest";
import {
  ARCHITECTURES,
  copyModel,
  device,
  expectClose,
  fixture,
  load,
  lossOf,
  valuesOf,
} from "../test/helpers.js";

describe.each(ARCHITECTURES)("%s", (architecture) => {
  const { folder, words, ids, states } = fixture(architecture);

  test("gives transformers' piece ids", async () => {
    const { startId, endId, encodeWord } = (await load(folder)).tokenizer;
    expect(words.map((sentence) => [startId, ...sentence.flatMap(encodeWord), endId])).toEqual(ids);
  });

  test.each([undefined, {}, { frozenLayers: 1 }])(
    "a packed batch has transformers' states (train: %j)",
    async (train) => {
      const encoder = await load(folder, { train });
      expectClose(await valuesOf(() => encoder.encode(ids)), states);
    },
  );

  test("rows picks from those states, in any order and with repeats", async () => {
    const encoder = await load(folder);
    const rows = [ids.flat().length - 1, 0, 12, 12, 3];
    expectClose(
      await valuesOf(() => encoder.encode(ids, { rows: Int32Array.from(rows) })),
      rows.flatMap((row) => states.slice(8 * row, 8 * row + 8)),
    );
  });

  test("takes as many pieces as it has positions for, and no more", async () => {
    const encoder = await load(folder);
    const longest = /roberta|camembert/.test(architecture) ? 22 : 24;
    expect(encoder.maxPieces).toBe(longest);
    expect(await valuesOf(() => encoder.encode([Array(longest).fill(5)]))).toHaveLength(8 * longest);
    expect(() => device.run(() => encoder.encode([Array(longest + 1).fill(5)]))).toThrow(
      `1 to ${longest} pieces`,
    );
  });
});

const { folder, ids, states } = fixture("bert");

async function gradientsOf(encoder, compute = () => encoder.encode(ids)) {
  device.backward(() => lossOf(compute())).dispose();
  return Promise.all(
    encoder.parameters.filter(({ trainable }) => trainable).map((each) => each.readGradient()),
  );
}

test.each([[[]], [[[]]], [[[2, 42, 3]]], [[[2, -1, 3]]]])("refuses the batch %j", async (batch) => {
  const encoder = await load(folder);
  expect(() => device.run(() => encoder.encode(batch))).toThrow(RangeError);
});

test("dropout follows the seed and the config's rates", async () => {
  const draw = (encoder, seed) => valuesOf(() => encoder.encode(ids, { random: createRandom(seed) }));
  const encoder = await load(folder);
  expect(await draw(encoder, 1)).toEqual(await draw(encoder, 1));
  expect(await draw(encoder, 1)).not.toEqual(await draw(encoder, 2));
  const steady = await load(copyModel("bert", { hidden_dropout_prob: 0, attention_probs_dropout_prob: 0 }));
  expectClose(await draw(steady, 1), states);
});

test("every parameter's gradient agrees with finite differences", async () => {
  const encoder = await load(folder, { train: {} });
  const gradients = await gradientsOf(encoder);
  const step = 0.005;
  for (const [index, parameter] of encoder.parameters.entries()) {
    const [values, gradient] = [await parameter.read(), gradients[index]];
    const norm = Math.hypot(...gradient);
    const lossAt = async (distance) => {
      parameter.write(values.map((value, i) => value + (distance * gradient[i]) / norm));
      return (await valuesOf(() => lossOf(encoder.encode(ids))))[0];
    };
    const slope = ((await lossAt(step)) - (await lossAt(-step))) / (2 * step);
    expect(slope / norm).toBeCloseTo(1, 1);
    parameter.write(values);
  }
});

test("rows gives the gradients that picking afterwards gives", async () => {
  const rows = Int32Array.of(11, 0, 4, 4);
  const [early, late] = [await load(folder, { train: {} }), await load(folder, { train: {} })];
  const expected = await gradientsOf(late, () => device.takeRows(late.encode(ids), rows));
  for (const [i, gradient] of (await gradientsOf(early, () => early.encode(ids, { rows }))).entries()) {
    expectClose(gradient, expected[i]);
  }
});

// The embeddings have 5 parameters, and a layer has 12.
test.each([
  [{ freezeEmbeddings: true }, 5],
  [{ frozenLayers: 1 }, 17],
])("under %j only the upper parameters learn, with unchanged gradients", async (train, frozen) => {
  const expected = (await gradientsOf(await load(folder, { train: {} }))).slice(frozen);
  const encoder = await load(folder, { train });
  const gradients = await gradientsOf(encoder);
  expect(gradients).toHaveLength(29 - frozen);
  for (const [i, gradient] of gradients.entries()) expectClose(gradient, expected[i]);

  const { parameters } = encoder;
  const read = () => Promise.all(parameters.map(async (each) => String(await each.read())));
  const before = await read();
  device.adamW([{ parameters, learningRate: 0.1, weightDecay: 0.1 }], {
    beta1: 0.9,
    beta2: 0.999,
    epsilon: 1e-8,
    clipNorm: 1,
  });
  expect((await read()).map((values, i) => values !== before[i])).toEqual(
    parameters.map((_, i) => i >= frozen),
  );
});

test.each([{}, { frozenLayers: 1 }])("tensor counts stay level (train: %j)", async (train) => {
  const encoder = await load(folder, { train });
  const before = tf.memory().numTensors;
  for (let step = 0; step < 3; step++) {
    await valuesOf(() => encoder.encode(ids));
    await gradientsOf(encoder, () =>
      encoder.encode(ids, { random: createRandom(step), rows: Int32Array.of(1) }),
    );
    expect(() => device.backward(() => lossOf(encoder.encode(ids, { rows: Int32Array.of(99) })))).toThrow(
      RangeError,
    );
  }
  expect(tf.memory().numTensors).toBe(before);
});
