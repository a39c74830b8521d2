import { createRandom } from "@nomen/core";
import * as tf from "@tensorflow/tfjs-core";
import { describe, expect, test } from "vitest";
import { linearSchedule, openDevice, train } from "../src/index.js";
import { createPortableDevice } from "../src/internal.js";
import { CASES, parameterMaker, smallModel } from "./cases.js";

tf.env().set("PROD", true);
await tf.setBackend("cpu");
const specification = createPortableDevice("portable", "cpu");
const devices = [specification, await openDevice({ device: "cpu" })];

async function take(tensor) {
  const values = Float32Array.from(await tensor.data());
  tensor.dispose();
  return values;
}

function expectClose(actual, expected, tolerance) {
  expect(actual.length).toBe(expected.length);
  const errors = Array.from(
    actual,
    (value, i) => Math.abs(value - expected[i]) / (1 + Math.abs(expected[i])),
  );
  expect(Math.max(...errors)).toBeLessThan(tolerance);
}

/** A case, with its result weighted at random and summed, so that every element of it matters. */
async function prepare(device, name) {
  const { make, parameters } = parameterMaker(device);
  const compute = CASES[name](device, make);
  const value = await take(device.run(compute));
  const random = createRandom("weights");
  const weights = value.map(() => random.normal());
  const loss = () => {
    const result = compute();
    return tf.sum(tf.mul(result, tf.tensor(weights, result.shape)));
  };
  device.backward(loss).dispose();
  const gradients = await Promise.all(parameters.map((parameter) => parameter.readGradient()));
  return { value, loss, parameters, gradients };
}

async function lossCurve(device, steps) {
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

describe.each(devices)("$name", (device) => {
  test.each(Object.keys(CASES))("gradients of %s agree with finite differences", async (name) => {
    const { loss, parameters, gradients } = await prepare(device, name);
    const shift = 0.004;
    for (const [index, parameter] of parameters.entries()) {
      const original = await parameter.read();
      const lossWith = async (at, value) => {
        parameter.write(original.with(at, value));
        return (await take(device.run(loss)))[0];
      };
      const slopes = [];
      for (const [at, value] of original.entries()) {
        slopes.push(
          ((await lossWith(at, value + shift)) - (await lossWith(at, value - shift))) / (2 * shift),
        );
      }
      parameter.write(original);
      expect(Math.max(...slopes.map(Math.abs))).toBeGreaterThan(0.05);
      expectClose(gradients[index], slopes, 3e-3);
    }
  });

  test("AdamW takes PyTorch's steps, with clipping", async () => {
    const parameter = device.parameter(Float32Array.of(1, -2, 0.5), [3], { trainable: true });
    const groups = [{ parameters: [parameter], learningRate: 0.1, weightDecay: 0.5 }];
    for (const gradient of [
      [3, 4, 0],
      [0.1, -0.2, 0.3],
    ]) {
      device.backward(() => tf.sum(tf.mul(device.watch(parameter), gradient))).dispose();
      device.adamW(groups, { beta1: 0.9, beta2: 0.999, epsilon: 1e-8, clipNorm: 1 });
    }
    // From torch.optim.AdamW after clip_grad_norm_.
    expectClose(await parameter.read(), [0.7291673, -1.9469467, 0.3768363], 1e-6);
  });

  test("the moving average keeps its share of the old values", async () => {
    const length = 40_001;
    const ramp = Float32Array.from({ length }, (_, i) => i % 100);
    const average = device.parameter(new Float32Array(length).fill(10), [length], { trainable: false });
    device.movingAverage(average, device.parameter(ramp.slice(), [length], { trainable: true }), 0.75);
    expect(await average.read()).toEqual(ramp.map((value) => 7.5 + value / 4));
  });

  test("no gradient reaches a frozen parameter, or passes a constant", async () => {
    const frozen = device.parameter(Float32Array.of(2), [1], { trainable: false });
    const free = device.parameter(Float32Array.of(3), [1], { trainable: true });
    const product = () => tf.mul(device.watch(frozen), device.watch(free));
    const loss = device.backward(() => tf.sum(tf.mul(product(), device.constant(product))));
    expect([...(await take(loss)), ...(await free.readGradient()), ...(await frozen.readGradient())]).toEqual(
      [36, 12, 0],
    );
  });

  test("steps leave no tensor behind, even one that fails", async () => {
    const { parameters, loss } = smallModel(device);
    const step = () => {
      device.backward(loss).dispose();
      const groups = [{ parameters, learningRate: 0.01, weightDecay: 0 }];
      device.adamW(groups, { beta1: 0.9, beta2: 0.99, epsilon: 1e-8, clipNorm: 1 });
    };
    step();
    const before = tf.engine().state.numTensors;
    for (let i = 0; i < 3; i++) step();
    const failing = () => {
      loss();
      throw new Error("no loss");
    };
    expect(() => device.backward(failing)).toThrow("no loss");
    expect(tf.engine().state.numTensors).toBe(before);
  });
});

describe.each(devices.slice(1))("$name against the portable definition", (device) => {
  test.each(Object.keys(CASES))("values and gradients of %s", async (name) => {
    const [actual, expected] = [await prepare(device, name), await prepare(specification, name)];
    expectClose(actual.value, expected.value, 1e-5);
    for (const [i, gradient] of actual.gradients.entries())
      expectClose(gradient, expected.gradients[i], 2e-5);
  });

  test("a 20-step loss curve, and the weights after it", async () => {
    const [actual, expected] = [await lossCurve(device, 20), await lossCurve(specification, 20)];
    expect(expected.curve.at(-1)).toBeLessThan(0.7 * expected.curve[0]);
    expectClose(actual.curve, expected.curve, 1e-3);
    expectClose(actual.table, expected.table, 1e-3);
  });
});
