import assert from "node:assert/strict";
import { createRandom } from "@nomen/core";
import * as tf from "@tensorflow/tfjs-core";
import { linearSchedule, train } from "../../src/index.js";
import { parameterMaker, smallModel } from "../cases.js";
import { assertBelow, assertClose, specification, take } from "./compare.js";

export async function lossCurve(device, steps) {
  const { parameters, loss } = smallModel(device);
  const groups = [
    { parameters: parameters.slice(0, 5), learningRate: 0.02, weightDecay: 0.1 },
    { parameters: parameters.slice(5), learningRate: 0.05, weightDecay: 0 },
  ];
  const passes = Array.from({ length: steps }, () => [() => ({ loss: loss() }), () => ({ loss: loss([5]) })]);
  const schedule = linearSchedule(steps, 2);
  const curve = [];
  for await (const { losses } of train({ device, groups, steps: passes, schedule, clipNorm: 1 })) {
    curve.push(losses.loss);
  }
  return { curve, table: await parameters[0].read() };
}

async function checkQuantised(device, backward) {
  const compute = async (on) => {
    const { make, parameters } = parameterMaker(on);
    const [x, bias, down, up] = [make(37, 48), make(272), make(5, 48), make(272, 5)];
    const random = createRandom("bytes");
    const quantised = {
      shape: [272, 48],
      values: Int8Array.from({ length: 272 * 48 }, () => random.below(129) - 64),
      scales: Float32Array.from({ length: 272 }, () => 0.01 * random.next()),
    };
    const weight = on.quantisedParameter(quantised, { backward });
    const layer = { weight, bias, adapter: { down, up, scale: 0.1 }, activation: "gelu" };
    const factors = Float32Array.from({ length: 37 * 272 }, () => random.normal());
    const apply = () => on.dense(on.watch(x), layer);
    on.backward(() => tf.sum(tf.mul(apply(), tf.tensor2d(factors, [37, 272])))).dispose();
    const gradients = await Promise.all(parameters.map((parameter) => parameter.readGradient()));
    return [await weight.read(), await take(on.run(apply)), ...gradients];
  };
  const [[weight, ...actual], [exactWeight, ...expected]] = [
    await compute(device),
    await compute(specification),
  ];
  assert.deepEqual(weight, exactWeight);
  for (const [i, values] of actual.entries()) {
    const error = Math.hypot(...values.map((value, at) => value - expected[i][at]));
    assertBelow(error / Math.hypot(...expected[i]), device.quantisation ? 0.02 : 1e-5);
  }
}

/** What a tuned device must do as the portable one does. */
export const TRAINING_CHECKS = {
  "values and gradients over a quantised weight that is prepared for them": (device) =>
    checkQuantised(device, true),
  "values and gradients over a quantised weight that is not": (device) => checkQuantised(device, false),

  async "clipping measures all of a long gradient"(device) {
    const update = async (on) => {
      const { make, parameters } = parameterMaker(on);
      const [long, short] = [make(40_000), make(3)];
      on.backward(() => tf.add(tf.sum(tf.square(on.watch(long))), tf.sum(on.watch(short)))).dispose();
      // With so large an epsilon, a step is in proportion to the clipped gradient.
      const settings = { beta1: 0.9, beta2: 0.999, epsilon: 1, clipNorm: 1 };
      on.adamW([{ parameters, learningRate: 100, weightDecay: 0 }], settings);
      return short.read();
    };
    assertClose(await update(device), await update(specification), 1e-4);
  },

  async "a 20-step loss curve, and the weights after it"(device) {
    const [actual, expected] = [await lossCurve(device, 20), await lossCurve(specification, 20)];
    assertBelow(expected.curve.at(-1), 0.7 * expected.curve[0]);
    assertClose(actual.curve, expected.curve, 1e-3);
    assertClose(actual.table, expected.table, 1e-3);
  },
};
