import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { createPortableDevice } from "../../src/devices/portable/device.js";

tf.env().set("PROD", true);
await tf.setBackend("cpu");
export const specification = createPortableDevice("portable", "cpu");

export async function take(tensor) {
  const values = Float32Array.from(await tensor.data());
  tensor.dispose();
  return values;
}

export function assertBelow(value, limit) {
  assert.ok(value < limit, `${value} is not below ${limit}`);
}

export function assertClose(actual, expected, tolerance) {
  assert.equal(actual.length, expected.length);
  const errors = Array.from(
    actual,
    (value, i) => Math.abs(value - expected[i]) / (1 + Math.abs(expected[i])),
  );
  assertBelow(Math.max(...errors), tolerance);
}
