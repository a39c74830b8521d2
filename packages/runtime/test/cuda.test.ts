import { execFile, execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import * as tf from "@tensorflow/tfjs-core";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { chooseGpu } from "../src/devices/choose-device.js";
import { cuda } from "../src/devices/cuda/gpu.js";
import { CUDA_SETTINGS, restoreUtilities } from "../src/devices/cuda/prepare.js";
import { openDevice } from "../src/index.js";
import { smallModel } from "./cases.js";
import { openGpus } from "./gpus.js";

const [device] = await openGpus(["cuda"]);

test("the functions that newer Nodes have dropped are supplied", () => {
  const util = {};
  restoreUtilities(util);
  expect([null, undefined, 0].map(util.isNullOrUndefined)).toEqual([true, true, false]);
  expect([[], "text"].map(util.isArray)).toEqual([true, false]);
});

test("settings made in a worker thread reach the process, and a user's own are kept", async () => {
  const prepare = JSON.stringify(new URL("../dist/devices/cuda/prepare.js", import.meta.url));
  const inWorker = `import(${prepare}).then(({ applySettings }) => applySettings())`;
  // The main thread's `process.env` is the one that native code reads.
  const script = `new (require("node:worker_threads").Worker)(${JSON.stringify(inWorker)}, { eval: true })
    .on("exit", () => process.stdout.write(JSON.stringify(process.env)));`;
  const env = { TF_CPP_MIN_LOG_LEVEL: "0" };
  const { stdout } = await promisify(execFile)(process.execPath, ["-e", script], { env });
  expect(JSON.parse(stdout)).toMatchObject({ ...CUDA_SETTINGS, ...env });
});

/** NVIDIA's driver, as far as Nomen calls it. `CARD` holds the compute capability and the name. */
const DRIVER = `
  #include <stdio.h>
  #include <stdlib.h>
  int cuInit(unsigned flags) { return *getenv("CARD") ? 0 : 100; }
  int cuDeviceGet(int *device, int ordinal) { *device = 7 + ordinal; return 0; }
  int cuDeviceGetName(char *name, int size, int device) { return sscanf(getenv("CARD"), "%*s %[^,]", name) != 1; }
  int cuDeviceGetAttribute(int *value, int attribute, int device) {
    return device != 7 || sscanf(getenv("CARD"), attribute == 75 ? "%d" : attribute == 76 ? "%*d.%d" : "", value) != 1;
  }`;

const canCompile = process.platform === "linux" && spawnSync("cc", ["--version"]).status === 0;

describe.skipIf(device || !canCompile)("with a mock of NVIDIA's driver", () => {
  let folder: string;
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), "nomen-driver-"));
    execFileSync("cc", ["-shared", "-fPIC", "-x", "c", "-o", join(folder, "libcuda.so.1"), "-"], {
      input: DRIVER,
    });
  });
  afterEach(() => vi.unstubAllEnvs());
  afterAll(() => rmSync(folder, { recursive: true }));
  const insert = (card) => vi.stubEnv("LD_LIBRARY_PATH", folder).stubEnv("CARD", card);

  test.each(["9.0 NVIDIA H100", "12.0 NVIDIA GeForce RTX 5090"])("cuda is refused on %s", async (card) => {
    insert(card);
    const [capability, ...name] = card.split(" ");
    await expect(openDevice({ device: "cuda" })).rejects.toMatchObject({
      code: "DEVICE_UNAVAILABLE",
      message: expect.stringMatching(
        `${name.join(" ")} .compute capability ${capability}. is too new.*--device webgpu`,
      ),
    });
  });

  test("auto goes on to the next device", async () => {
    insert("9.0 NVIDIA H100");
    const next = { name: "next", probe: async () => ({ works: true }) };
    const gpus = [cuda, next].map((gpu) => ({ ...gpu, mayBePresent: () => true }));
    expect(
      await chooseGpu(
        (gpu) => gpu.probe(0),
        async ({ name }) => name,
        gpus,
      ),
    ).toEqual({
      selected: "next",
      reason: expect.stringContaining("cuda: the NVIDIA H100"),
    });
  });

  test.each(["8.9 NVIDIA L40", ""])("TensorFlow is left to decide on the card '%s'", async (card) => {
    insert(card);
    expect((await cuda.probe(0)).problem).toMatch(/is not installed|^TensorFlow/);
  });
});

describe.skipIf(!device)("cuda", () => {
  test("it does not count as working when TensorFlow finds no GPU", async () => {
    vi.stubEnv("NOMEN_CUDA_ON_CPU", "");
    vi.stubEnv("CUDA_VISIBLE_DEVICES", "-1");
    onTestFinished(() => vi.unstubAllEnvs());
    expect(await cuda.probe(0)).toMatchObject({
      works: false,
      problem: expect.stringMatching(/found no GPU/),
    });
  });

  test("a failed allocation is an error with advice", () => {
    // More bytes than a process can address, so that nothing is really taken.
    expect(() => device.run(() => tf.fill([2 ** 24, 2 ** 24], 1))).toThrow(
      expect.objectContaining({ code: "OUT_OF_MEMORY", message: expect.stringContaining("--pass-pieces") }),
    );
  });

  test("a trained model gives all its handles back to TensorFlow", () => {
    const { binding } = tf.findBackend("tensorflow");
    const trainAndDispose = () => {
      const { parameters, loss } = smallModel(device);
      device.backward(loss).dispose();
      const settings = { beta1: 0.9, beta2: 0.99, epsilon: 1e-8, clipNorm: 1 };
      device.adamW([{ parameters, learningRate: 0.01, weightDecay: 0 }], settings);
      for (const parameter of parameters) parameter.dispose();
      return binding.getNumOfTensors();
    };
    expect(trainAndDispose()).toBe(trainAndDispose());
  });
});
