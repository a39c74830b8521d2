import * as tf from "@tensorflow/tfjs-core";
import { expect, test } from "vitest";
import { openDevice } from "./open-device.js";

const VALUES = [0.3, -0.8, 1.2, 0.5];
const STEP = 0.01;

/** What a tagger of one's own might do with TensorFlow.js's operations. */
const LOSSES: Record<string, (x: tf.Tensor2D) => tf.Tensor> = {
  "arithmetic with broadcasting": (x) => tf.div(tf.mul(x, x), tf.add(tf.exp(x), [1, 2])),
  activations: (x) => tf.addN([tf.tanh(x), tf.sigmoid(x), tf.relu(x), tf.elu(x), tf.softplus(x)]),
  "a product and a softmax": (x) => tf.square(tf.softmax(tf.matMul(x, tf.transpose(x)))),
  reductions: (x) => tf.mul(tf.logSumExp(x, 1), tf.add(tf.max(x, 0), tf.mean(x, 0))),
  "cutting and joining": (x) => tf.square(tf.concat([tf.gather(x, [1, 1]), tf.slice(x, 0, 1)])),
  "a convolution": (x) => tf.conv1d(x, tf.reshape<tf.Rank.R3>(x, [2, 2, 1]), 1, "same"),
};

test.each(Object.entries(LOSSES))("TensorFlow.js's own operations have gradients: %s", async (_, loss) => {
  const device = await openDevice({ device: "cpu", threads: 1 });
  const table = device.parameter(Float32Array.from(VALUES), [2, 2], { trainable: true });
  device.backward(() => tf.sum(loss(device.embed([{ table, ids: Int32Array.of(0, 1) }])))).dispose();

  const lossAt = (place: number, step: number): number => {
    const moved = VALUES.with(place, VALUES[place]! + step);
    return device.run(() => tf.sum(loss(tf.tensor2d(moved, [2, 2]))).dataSync()[0]!);
  };
  const slopes = VALUES.map((_, i) => (lossAt(i, STEP) - lossAt(i, -STEP)) / (2 * STEP));
  expect([...(await table.readGradient())]).toEqual(slopes.map((slope) => expect.closeTo(slope, 2)));
  table.dispose();
});
