import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as tf from "@tensorflow/tfjs-core";
import { afterEach, describe, expect, test, vi } from "vitest";
import { openDevice, profileWebGpu, train } from "../src/index.js";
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

  test("a deep pass takes few submissions and writes, and its buffers serve again at once", async () => {
    const { device } = await open();
    const table = device.parameter(new Float32Array(1024).fill(20), [1, 1024], { trainable: false });
    const spies = [vi.spyOn(GPUQueue.prototype, "submit"), vi.spyOn(GPUQueue.prototype, "writeBuffer")];
    const created = vi.spyOn(GPUDevice.prototype, "createBuffer");
    const result = device.run(() => {
      let x = device.embed([{ table, ids: Int32Array.of(0) }]);
      for (let i = 0; i < 300; i++) {
        const last = x;
        x = device.gelu(last);
        last.dispose();
      }
      return x;
    });
    expect(new Set(await result.data())).toEqual(new Set([20]));
    expect(spies.map(({ mock }) => mock.calls.length)).toEqual([2, 2]);
    expect(created.mock.calls.length).toBeLessThan(6);
    for (const part of [table, result]) part.dispose();
  });

  test("indexes that outgrow the buffer of arguments arrive whole", async () => {
    const { device } = await open();
    const ids = Int32Array.from({ length: 70_001 }, (_, i) => i % 3);
    const result = device.run(() =>
      device.takeRows(
        device.takeRows(tf.tensor2d([[5], [6], [7]]), ids),
        ids.map((_, i) => 70_000 - i),
      ),
    );
    expect(await result.data()).toEqual(Float32Array.from(ids, (id) => id + 5).reverse());
    result.dispose();
  });

  test("a weight in 16 bits takes half the bytes, and only the operations that can widen it", async () => {
    const { device } = await open();
    const created = vi.spyOn(GPUDevice.prototype, "createBuffer");
    const half = device.halfParameter(new Float32Array(6 * 8), [6, 8]);
    expect(created.mock.calls.map(([{ size }]) => size)).toEqual([2 * 6 * 8]);
    expect(() => device.movingAverage(half, half, 0.5)).toThrow("takes no weight in 16 bits");
    expect(() => half.write(new Float32Array(6 * 8))).toThrow("cannot be changed");
    expect([...(await device.halfParameter(Float32Array.of(1, Number.NaN), [1, 2]).read())]).toEqual([
      1,
      Number.NaN,
    ]);
  });

  test("a profile counts every launch under its kernel's name, and changes no result", async () => {
    const { device } = await open();
    const run = () => trainOn(device, smallModel(device), [[4], [3]]);
    const expected = await run();
    const { kernels } = await profileWebGpu(async () => expect(await run()).toEqual(expected));
    const named = Object.fromEntries(kernels.map(({ kernel, ...time }) => [kernel, time]));
    expect([named["weight product"].calls, named["attention product"].calls]).toEqual([2 * 8, 2 * 6]);
    expect(named["weight product"].seconds).toBeGreaterThan(0);
    expect(Object.keys(named)).toContain("BinaryOpProgram");
  });

  test("an adapter that sets no limit on a buffer opens", async () => {
    const { requestAdapter } = GPU.prototype;
    const limits = { maxBufferSize: 2 ** 64, maxStorageBufferBindingSize: 2 ** 28 };
    vi.spyOn(GPU.prototype, "requestAdapter").mockImplementation(async function (options) {
      return Object.assign(await requestAdapter.call(this, options), { limits });
    });
    const { device } = await (await import("../src/devices/webgpu/dawn.js")).requestDevice();
    expect(device.limits.maxBufferSize).toBe(2 ** 28);
    device.destroy();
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
