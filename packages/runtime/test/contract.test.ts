import * as tf from "@tensorflow/tfjs-core";
import { expect, onTestFinished, test, vi } from "vitest";
import { train } from "../src/index.js";
import { smallModel } from "./cases.js";
import { listChecks } from "./contract/list-checks.js";
import { gpus, testDevices } from "./contract.js";

testDevices(listChecks);

/** Watches the one call through which values leave a device, and gives how many left in each. */
function watchReads(device) {
  onTestFinished(() => vi.restoreAllMocks());
  if (device.name === "cuda") {
    const { mock } = vi.spyOn(tf.findBackend("tensorflow").binding, "tensorDataSync");
    return () => mock.results.map(({ value }) => value.length);
  }
  const { mock } = vi.spyOn(GPUBuffer.prototype, "mapAsync");
  return () => mock.contexts.map((buffer) => buffer.size / 4);
}

test.for(gpus)("on $name, a step reads back only its loss", async (device) => {
  const { parameters, loss } = smallModel(device);
  const copy = smallModel(device).parameters;
  const reads = watchReads(device);
  const groups = [{ parameters, learningRate: 0.01, weightDecay: 0.1 }];
  const steps = [[4, 2, 3], [6]].map((lengths) => [() => ({ loss: loss(lengths) })]);
  for await (const _ of train({ device, groups, steps, clipNorm: 1 })) {
    for (const [i, average] of copy.entries()) device.movingAverage(average, parameters[i], 0.9);
  }
  expect(reads()).toEqual([1, 1]);
});
