import { afterEach, expect, test, vi } from "vitest";
import { chooseGpu, GPUS } from "../src/devices/choose-device.js";
import { runProbe } from "../src/devices/run-probe.js";
import { describeAdapter, drawbackOf } from "../src/devices/webgpu/adapter.js";

const WORKS = { works: true, description: "a card" };
const BROKEN = { works: false, problem: "no driver", remedy: "install one" };

function choose(statuses, take = async ({ name }) => name) {
  const gpus = Object.keys(statuses).map((name) => ({ name, mayBePresent: () => true }));
  return chooseGpu(async ({ name }) => statuses[name], take, gpus);
}

/** The runtime as a new process would find it, with GPUs that probe as told and fail to open. */
async function runtimeWith({ present, status }) {
  vi.resetModules();
  const probes = (await import("../src/devices/choose-device.js")).GPUS.map((gpu) => {
    vi.spyOn(gpu, "mayBePresent").mockReturnValue(present);
    vi.spyOn(gpu, "open").mockRejectedValue(new SyntaxError("a damaged package"));
    return vi.spyOn(gpu, "probe").mockResolvedValue(status);
  });
  return { ...(await import("../src/index.js")), probes };
}

afterEach(() => vi.restoreAllMocks());

test("auto takes the first GPU that works, and says what was wrong with those before it", async () => {
  expect(await choose({ a: BROKEN, b: WORKS, c: WORKS })).toEqual({
    selected: "b",
    reason: "it is the first GPU device that works (a: no driver)",
  });
});

test("auto passes over a GPU with a drawback, and one that fails to open", async () => {
  const failing = () => Promise.reject(new Error("a wrong result\nat length"));
  expect(await choose({ a: { ...WORKS, drawback: "software" }, b: WORKS }, failing)).toEqual({
    reason: "no GPU works (a: software; b: a wrong result)",
  });
});

test("with no sign of a GPU, auto starts no probe", async () => {
  const { openDevice, probes } = await runtimeWith({ present: false, status: WORKS });
  const { name, description } = await openDevice({ threads: 1 });
  expect([name, description]).toEqual(["cpu", "the CPU, with 1 thread, since no GPU was found"]);
  for (const probe of probes) expect(probe).not.toHaveBeenCalled();
});

test.each(GPUS.map(({ name }) => name))("%s, asked for by name, never falls back", async (device) => {
  const { openDevice } = await runtimeWith({ present: true, status: BROKEN });
  await expect(openDevice({ device })).rejects.toMatchObject({
    code: "DEVICE_UNAVAILABLE",
    message: `cannot use ${device}: no driver; install one`,
  });
  expect((await openDevice()).name).toBe("cpu");
});

test("a GPU package that breaks on opening is an error by name, and leaves auto the CPU", async () => {
  const { openDevice } = await runtimeWith({ present: true, status: WORKS });
  await expect(openDevice({ device: "webgpu" })).rejects.toMatchObject({ code: "DEVICE_FAILED" });
  expect((await openDevice()).description).toMatch(/^the CPU.*webgpu did not open: a damaged package/);
});

test("the list says what works, what auto takes, and how to get the rest", async () => {
  const failed = { works: false, chosen: false, description: "no driver", remedy: "install one" };
  expect(await (await runtimeWith({ present: true, status: BROKEN })).listDevices()).toMatchObject([
    { name: "cuda", ...failed },
    { name: "webgpu", ...failed },
    { name: "cpu", works: true, chosen: true },
  ]);
  const statuses = await (await runtimeWith({ present: true, status: WORKS })).listDevices();
  expect(statuses.map(({ chosen }) => chosen)).toEqual([true, false, false]);
});

test("software and cramped adapters are not for auto", () => {
  const card = {
    vendor: "v",
    device: "card",
    description: "",
    isFallbackAdapter: false,
    largestTensor: 2 ** 31,
  };
  expect([drawbackOf(card), describeAdapter(card)]).toEqual([undefined, "card, through WebGPU"]);
  expect(drawbackOf({ ...card, largestTensor: 2 ** 27 })).toMatch("128 MiB");
  // The word table of xlm-roberta-large takes 977 MiB in 32 bits.
  expect(drawbackOf({ ...card, largestTensor: 976 * 2 ** 20 })).toMatch("976 MiB");
  expect(drawbackOf({ ...card, largestTensor: 977 * 2 ** 20 })).toBeUndefined();
  for (const signs of [
    { isFallbackAdapter: true },
    { device: "llvmpipe-llvm-19" },
    { device: "microsoft-basic-render-driver" },
  ]) {
    expect(drawbackOf({ ...card, ...signs })).toMatch("software");
    expect(describeAdapter({ ...card, ...signs })).toMatch("software adapter");
  }
});

test.each([
  ["prints", "console.log('a'); console.error('b'); return entry;", 0, { report: "entry", log: "b\n" }],
  ["throws", "throw new Error('no addon \\nmore');", 0, { failure: "no addon" }],
  ["dies", "process.exit(3);", 0, { failure: "it crashed (exit code 3)" }],
  ["hangs", "await new Promise(() => setInterval(() => {}, 1000));", 200, { failure: "no answer in 0.2 s" }],
])("a probe that %s does no harm", async (_, body, timeout, expected) => {
  expect(await runProbe(body, "entry", timeout)).toMatchObject(expected);
});
