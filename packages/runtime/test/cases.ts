import { createRandom } from "@nomen/core";
import * as tf from "@tensorflow/tfjs-core";
import { relativeAttention } from "../src/index.js";

/** Makes seeded parameters on a device, and remembers them. */
export function parameterMaker(device, seed = 1, trainable = true) {
  const random = createRandom(seed);
  const parameters = [];
  const make = (...shape) => {
    const values = Float32Array.from({ length: shape.reduce((a, b) => a * b) }, () => 0.7 * random.normal());
    parameters.push(device.parameter(values, shape, { trainable }));
    return parameters.at(-1);
  };
  return { make, parameters };
}

const dropout = (rate) => ({ rate, random: createRandom("masks") });
const ids = (...values) => Int32Array.from(values);

/** Each case makes its parameters and returns a computation on them. Widths are odd wherever they may be. */
export const CASES = {
  dense(device, make) {
    const [x, weight, bias] = [make(5, 6), make(7, 6), make(7)];
    return () => device.dense(device.watch(x), { weight, bias });
  },
  "dense, used twice"(device, make) {
    const [x, weight, bias] = [make(3, 4), make(4, 4), make(4)];
    return () => device.dense(device.dense(device.watch(x), { weight, bias }), { weight, bias });
  },
  "dense, with an adapter and an activation"(device, make) {
    const [x, weight, bias, down, up] = [make(5, 6), make(7, 6), make(7), make(3, 6), make(7, 3)];
    const layer = { weight, bias, adapter: { down, up, scale: 0.5 }, activation: "gelu" };
    return () => device.dense(device.watch(x), layer);
  },
  "dense, with an adapter over frozen weights, used twice"(device, make) {
    const frozen = parameterMaker(device, 2, false).make;
    const [x, down, up] = [make(3, 4), make(2, 4), make(4, 2)];
    const layer = { weight: frozen(4, 4), bias: frozen(4), adapter: { down, up, scale: 2 } };
    return () => device.dense(device.dense(device.watch(x), layer), layer);
  },
  gelu(device, make) {
    const x = make(5, 7);
    return () => device.gelu(tf.mul(device.watch(x), 4));
  },
  dropout(device, make) {
    const x = make(5, 7);
    return () => device.dropout(device.watch(x), dropout(0.4));
  },
  "addNorm, alone"(device, make) {
    const [x, gain, bias] = [make(5, 8), make(8), make(8)];
    return () => device.addNorm(device.watch(x), undefined, { gain, bias, epsilon: 1e-5 });
  },
  "addNorm, with a skip"(device, make) {
    const [x, skip, gain, bias] = [make(5, 8), make(5, 8), make(8), make(8)];
    return () => device.addNorm(device.watch(x), device.watch(skip), { gain, bias, epsilon: 1e-12 });
  },
  "addNorm, with dropout and its input as the skip"(device, make) {
    const [x, gain, bias] = [make(5, 12), make(12), make(12)];
    return () => {
      const input = device.watch(x);
      return device.addNorm(input, input, { gain, bias, epsilon: 0.1 }, dropout(0.3));
    };
  },
  attention(device, make) {
    const qkv = make(8, 24);
    return () => device.attention(device.watch(qkv), [3, 1, 4], 2);
  },
  "attention, with dropout"(device, make) {
    const qkv = make(7, 36);
    return () => device.attention(device.watch(qkv), [5, 2], 3, dropout(0.3));
  },
  "relative attention, with dropout"(device, make) {
    const [qkv, offsets] = [make(6, 12), make(7, 12)];
    return () =>
      relativeAttention(device, device.watch(qkv), device.watch(offsets), [3, 1, 2], 2, dropout(0.3));
  },
  embed(device, make) {
    const [words, places] = [make(6, 8), make(3, 8)];
    return () =>
      device.embed([
        { table: words, ids: ids(5, 0, 5, 2) },
        { table: places, ids: ids(0, 1, 2, 0) },
      ]);
  },
  "embed, from a table that is also a weight"(device, make) {
    const [table, bias] = [make(6, 8), make(6)];
    return () => device.dense(device.embed([{ table, ids: ids(1, 1, 4) }]), { weight: table, bias });
  },
  "an operation of one's own"(device, make) {
    const [a, b] = [make(3, 2), make(3, 2)];
    return () => {
      const [x, y] = [device.watch(a), device.watch(b)];
      return device.customOperation([x, y], () => ({
        value: tf.mul(x, y),
        saved: [x, y],
        backward: (dy, [left, right]) => [tf.mul(dy, right), tf.mul(dy, left)],
      }));
    };
  },
  takeRows(device, make) {
    const x = make(5, 3);
    return () => device.takeRows(device.watch(x), ids(4, 0, 4));
  },
  crossEntropy(device, make) {
    const logits = make(4, 5);
    return () => device.crossEntropy(device.watch(logits), ids(0, 4, 2, 2), Float32Array.of(1, 0.5, 0, 2));
  },
};

/** Past the edges of a GPU kernel's tiles and workgroups, and too large for finite differences. */
export const LARGER_CASES = {
  "dense, over several tiles"(device, make) {
    const [x, weight, bias] = [make(67, 70), make(131, 70), make(131)];
    return () => device.dense(device.watch(x), { weight, bias });
  },
  "dense, with an adapter, over several tiles"(device, make) {
    const [x, weight, bias, down, up] = [make(67, 70), make(290, 70), make(290), make(16, 70), make(290, 16)];
    const layer = { weight, bias, adapter: { down, up, scale: 0.25 }, activation: "gelu" };
    return () => device.dense(tf.mul(device.watch(x), 0.2), layer);
  },
  "addNorm, on wide rows"(device, make) {
    const [x, skip, gain, bias] = [make(19, 140), make(19, 140), make(140), make(140)];
    const layer = { gain, bias, epsilon: 1e-12 };
    return () => device.addNorm(device.watch(x), device.watch(skip), layer, dropout(0.1));
  },
  "attention, on a long sentence among short ones"(device, make) {
    const qkv = make(75, 120);
    return () => device.attention(device.watch(qkv), [2, 70, 3], 2, dropout(0.1));
  },
  "relative attention, on a long sentence among short ones"(device, make) {
    const [qkv, offsets] = [make(45, 36), make(81, 36)];
    return () => relativeAttention(device, device.watch(qkv), device.watch(offsets), [2, 40, 3], 3);
  },
  "relative attention, on single pieces"(device, make) {
    const [qkv, offsets] = [make(2, 12), make(3, 12)];
    return () => relativeAttention(device, device.watch(qkv), device.watch(offsets), [1, 1], 2);
  },
  "crossEntropy, over many rows and classes"(device, make) {
    const logits = make(70, 90);
    const labels = Int32Array.from({ length: 70 }, (_, row) => (7 * row) % 90);
    const weights = Float32Array.from(labels, (label) => label / 1000);
    return () => device.crossEntropy(tf.mul(device.watch(logits), 50), labels, weights);
  },
};

/** A small transformer that uses every operation, with a loss to learn. */
export function smallModel(device, width = 8) {
  const { make, parameters } = parameterMaker(device);
  const layer = (inputs, outputs) => ({ weight: make(outputs, inputs), bias: make(outputs) });
  const [table, norm] = [make(20, width), { gain: make(width), bias: make(width), epsilon: 1e-5 }];
  const [qkv, up, down] = [layer(width, 3 * width), layer(width, 16), layer(16, width)];
  const head = layer(width, 3);
  const random = createRandom(2);
  const loss = (lengths = [4, 2, 3]) => {
    const pieces = Int32Array.from({ length: lengths.reduce((a, b) => a + b) }, () => random.below(12));
    const dropped = { rate: 0.1, random };
    let x = device.dropout(device.embed([{ table, ids: pieces }]), dropped);
    x = device.addNorm(device.attention(device.dense(x, qkv), lengths, 2, dropped), x, norm, dropped);
    x = device.addNorm(device.dense(device.gelu(device.dense(x, up)), down), x, norm, dropped);
    const rows = pieces.map((_, row) => row).reverse();
    const labels = rows.map((row) => pieces[row] % 3);
    const weights = new Float32Array(rows.length).fill(1 / rows.length);
    return device.crossEntropy(device.dense(device.takeRows(x, rows), head), labels, weights);
  };
  return { parameters, loss };
}
