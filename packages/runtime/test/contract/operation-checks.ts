import { createRandom } from "@nomen/core";
import * as tf from "@tensorflow/tfjs-core";
import { parameterMaker } from "../cases.js";
import { assertBelow, assertClose, specification, take } from "./compare.js";

/** A case, with its result weighted at random and summed, so that every element of it matters. */
async function prepare(device, createCase) {
  const { make, parameters } = parameterMaker(device);
  const compute = createCase(device, make);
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

async function checkSlopes(device, createCase) {
  const { loss, parameters, gradients } = await prepare(device, createCase);
  const shift = 0.004;
  const isGpu = device !== specification && device.name !== "cpu";
  for (const [index, parameter] of parameters.entries()) {
    const original = await parameter.read();
    const lossWith = async (at, value) => {
      parameter.write(original.with(at, value));
      return (await take(device.run(loss)))[0];
    };
    // A software adapter is slow, so a GPU takes a sample here. It meets every element in `checkAgrees`.
    const gap = isGpu ? Math.ceil(original.length / 7) : 1;
    const sampled = (_, at) => at % gap === 0;
    const slopes = [];
    for (const [at, value] of [...original.entries()].filter(sampled)) {
      slopes.push(((await lossWith(at, value + shift)) - (await lossWith(at, value - shift))) / (2 * shift));
    }
    parameter.write(original);
    assertBelow(0.05, Math.max(...slopes.map(Math.abs)));
    assertClose(gradients[index].filter(sampled), slopes, 3e-3);
  }
}

async function checkAgrees(device, createCase, tolerance) {
  const [actual, expected] = [await prepare(device, createCase), await prepare(specification, createCase)];
  assertClose(actual.value, expected.value, tolerance);
  for (const [i, gradient] of actual.gradients.entries())
    assertClose(gradient, expected.gradients[i], 2 * tolerance);
}

/** Holds a device to the portable values and gradients, and in the smaller cases to finite differences. */
export function operationChecks(device, cases, largerCases) {
  const slopes = Object.entries(cases).map(([name, createCase]) => [
    `gradients of ${name} agree with finite differences`,
    () => checkSlopes(device, createCase),
  ]);
  const agreements = (some, tolerance) =>
    Object.entries(some).map(([name, createCase]) => [
      `values and gradients of ${name} are the portable ones`,
      () => checkAgrees(device, createCase, tolerance),
    ]);
  if (device === specification) return slopes;
  return [...slopes, ...agreements(cases, 1e-5), ...agreements(largerCases, 5e-5)];
}
