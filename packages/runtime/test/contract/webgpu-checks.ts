import assert from "node:assert/strict";
import { createRandom } from "@nomen/core";
import * as tf from "@tensorflow/tfjs-core";
import { parameterMaker } from "../cases.js";
import { assertClose, specification, take } from "./compare.js";
import { lossCurve } from "./training-checks.js";

/** What `webgpu` promises beyond the other devices. */
export const WEBGPU_CHECKS = {
  async "the same steps give exactly the same losses and weights"(device) {
    assert.deepEqual(await lossCurve(device, 2), await lossCurve(device, 2));
  },

  async "a table above WebGPU's default limit, in more workgroups than a dimension holds"(device) {
    const [rows, width] = [33_000, 1024];
    const make = (values) => device.parameter(values, [rows, width], { trainable: false });
    const values = new Float32Array(rows * width).fill(4);
    const [average, current] = [make(values), make(values.fill(8))];
    device.movingAverage(average, current, 0.75);
    const ids = Int32Array.of(0, 11_000, 16_500, 22_000, rows - 1);
    const found = device.run(() => device.embed([{ table: average, ids }]));
    assert.deepEqual(new Set(await found.data()), new Set([5]));
    for (const part of [average, current, found]) part.dispose();
  },

  async "a matrix in 16 bits serves as a table, a weight and a tensor, with just the values that it reads back"(
    device,
  ) {
    const random = createRandom("halves");
    const shape = [67, 35];
    const values = Float32Array.from({ length: 67 * 35 }, () => random.normal() * 10 ** (-5 * random.next()));
    const half = device.halfParameter(values.slice(), shape);
    const rounded = await half.read();
    assertClose(rounded, values, 2 ** -11);
    assert.deepEqual(await take(device.run(() => device.watch(half))), rounded);

    const compute = async (on, weight) => {
      const { make, parameters } = parameterMaker(on);
      const [x, bias, down, up] = [make(3, 35), make(67), make(2, 35), make(67, 2)];
      const apply = () => {
        const rows = tf.add(on.embed([{ table: weight, ids: Int32Array.of(66, 0, 1) }]), on.watch(x));
        return on.dense(rows, { weight, bias, adapter: { down, up, scale: 0.5 } });
      };
      on.backward(() => tf.mean(tf.square(apply()))).dispose();
      return Promise.all([take(on.run(apply)), ...parameters.map((parameter) => parameter.readGradient())]);
    };
    const expected = await compute(
      specification,
      specification.parameter(rounded, shape, { trainable: false }),
    );
    for (const [i, actual] of (await compute(device, half)).entries()) assertClose(actual, expected[i], 2e-5);
  },
};
