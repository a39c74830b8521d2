import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as tf from "@tensorflow/tfjs-core";
import { afterEach, describe, expect, test, vi } from "vitest";
import { openDevice, train } from "../src/index.js";
import { smallModel } from "./cases.js";
import { openGpus } from "./gpus.js";

const available = await openGpus(["webgpu"]);

// Some tests ruin the device, so each asks for it afresh.
async function open() {
  const device = await openDevice({ device: "webgpu" });
  return { device, backend: tf.findBackend(device.run(() => tf.getBackend())) };
}

async function trainOn(device, { parameters, loss }, batches) {
  const groups = [{ parameters, learningRate: 0.01, weightDecay: 0.1 }];
  const steps = batches.map((lengths) => [() => ({ loss: loss(lengths) })]);
  const schedule = (step) => 1 / (1 + step);
  const curve = [];
  for await (const { losses } of train({ device, groups, steps, schedule, clipNorm: 1 }))
    curve.push(losses.loss);
  return curve;
}

const OUT_OF_MEMORY = { code: "OUT_OF_MEMORY", message: expect.stringMatching(/--pass-pieces.*frozen/) };

afterEach(() => vi.restoreAllMocks());

describe.skipIf(available.length === 0)("webgpu", () => {
  test("new batch shapes and learning rates compile no shader, and memory stays level", async () => {
    const { device, backend } = await open();
    const model = smallModel(device);
    await trainOn(device, model, [[60, 9]]);
    const atLongest = backend.memory().numBytesAllocatedInGPU;
    const compile = vi.spyOn(GPUDevice.prototype, "createComputePipeline");
    await trainOn(
      device,
      model,
      Array.from({ length: 19 }, (_, i) => [2 + 3 * i, 1 + (i % 9)]),
    );
    expect(compile).not.toHaveBeenCalled();
    expect(backend.memory().numBytesAllocatedInGPU).toBeLessThan(1.6 * atLongest);
  });

  test("the same steps give exactly the same losses", async () => {
    const { device } = await open();
    const run = () => trainOn(device, smallModel(device), [[9, 4], [7], [3, 8]]);
    expect(await run()).toEqual(await run());
  });

  test("a table above WebGPU's default limit, in more workgroups than a dimension holds", async () => {
    const { device } = await open();
    const [rows, width] = [33_000, 1024];
    const make = (values) => device.parameter(values, [rows, width], { trainable: false });
    const values = new Float32Array(rows * width).fill(4);
    const [average, current] = [make(values), make(values.fill(8))];
    device.movingAverage(average, current, 0.75);
    const ids = Int32Array.of(0, 11_000, 16_500, 22_000, rows - 1);
    const found = device.run(() => device.embed([{ table: average, ids }]));
    expect(new Set(await found.data())).toEqual(new Set([5]));
    for (const part of [average, current, found]) part.dispose();
  });

  test("a tensor above the adapter's limit is refused, and the device carries on", async () => {
    const { device, backend } = await open();
    const width = 2 ** 16;
    const rows = new Int32Array(Math.ceil(backend.device.limits.maxBufferSize / 4 / width) + 1);
    expect(() => device.run(() => device.takeRows(tf.zeros([1, width]), rows))).toThrow(
      expect.objectContaining(OUT_OF_MEMORY),
    );
    expect((await trainOn(device, smallModel(device), [[3]]))[0]).toBeGreaterThan(0);
  });

  test("a synchronous read is refused", async () => {
    const { device } = await open();
    expect(() => device.run(() => tf.square([2]).dataSync())).toThrow("cannot be read synchronously");
  });

  test("a failed allocation is an error with advice, for every read under way", async () => {
    const { device } = await open();
    const { parameters } = smallModel(device);
    const pop = GPUDevice.prototype.popErrorScope;
    vi.spyOn(GPUDevice.prototype, "popErrorScope").mockImplementationOnce(async function () {
      await pop.call(this);
      return { message: "no memory is left" };
    });
    const reads = await Promise.allSettled(parameters.slice(0, 2).map((parameter) => parameter.read()));
    expect(reads).toMatchObject([{ reason: OUT_OF_MEMORY }, { reason: OUT_OF_MEMORY }]);
  });

  test("work that WebGPU skips is an error, not zeros", async () => {
    const { device, backend } = await open();
    const model = smallModel(device);
    backend.tensorMap.get(model.parameters[0].value.dataId).resource.destroy();
    await expect(trainOn(device, model, [[3]])).rejects.toMatchObject({ code: "DEVICE_FAILED" });
  });

  test("a lost device is an error with advice, and can be opened again", async () => {
    const { device, backend } = await open();
    const model = smallModel(device);
    backend.device.destroy();
    await expect(trainOn(device, model, [[3]])).rejects.toMatchObject(OUT_OF_MEMORY);
    for (const parameter of model.parameters) parameter.dispose();
    const { device: fresh } = await open();
    expect((await trainOn(fresh, smallModel(fresh), [[3]]))[0]).toBeGreaterThan(0);
  });

  test("a process that used it ends by itself, with no navigator.gpu left behind", async () => {
    const script = `
      const { openDevice } = await import(${JSON.stringify(new URL("../dist/index.js", import.meta.url))});
      const device = await openDevice({ device: "webgpu" });
      const values = await device.parameter(Float32Array.of(7), [1], { trainable: true }).read();
      process.stdout.write(values + " " + globalThis.navigator?.gpu);`;
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script]);
    expect(stdout).toBe("7 undefined");
  });
});
