// Takes the default model's first training step on `webgpu`, within WebGPU's default limits, and holds its loss
// and gradient beside those of `cpu` in 32 bits. It also counts the step's calls and its buffers' bytes.
// Unless told otherwise, the batch is one sentence of four words, so that a software driver ends in minutes.
// Usage, after a build: node scripts/gpu-step.js [--encoder NAME] [--batch SENTENCES] [--words N] [--threads N]
import { createRequire } from "node:module";
import { parseArgs } from "node:util";
import { openDevice } from "../packages/runtime/dist/index.js";
import { countCalls } from "./portable-check/count-calls.js";
import { firstStep, gradientError } from "./portable-check/first-step.js";

const { values: flags } = parseArgs({
  options: Object.fromEntries(
    ["encoder", "batch", "words", "threads"].map((name) => [name, { type: "string" }]),
  ),
});
const text = `Miles Davis${" played jazz".repeat((flags.words ?? 4) / 2 - 1)}`;
const options = {
  train: [{ text, entities: [{ start: 0, end: 11, type: "musician" }] }],
  encoder: flags.encoder,
  batchSize: Number(flags.batch ?? 1),
  threads: flags.threads && Number(flags.threads),
};

// A device that asks for no limits gets the default ones.
const { GPUAdapter } = createRequire(new URL("../packages/runtime/", import.meta.url))("webgpu").globals;
const { requestDevice } = GPUAdapter.prototype;
GPUAdapter.prototype.requestDevice = async function ({ requiredLimits: _, ...rest }) {
  const device = await requestDevice.call(this, rest);
  console.log(`A tensor may take ${device.limits.maxStorageBufferBindingSize / 2 ** 20} MiB.`);
  return device;
};

const exact = await firstStep({ ...options, device: "cpu", frozenPrecision: 32 });
const report = (name, step) =>
  console.log(`${name}: loss ${step.loss}, gradient off by ${gradientError(step, exact).toPrecision(2)}`);
console.log(`cpu, 32 bits: loss ${exact.loss}`);
report("cpu, 8 bits", await firstStep({ ...options, device: "cpu" }));

console.log(`Running on ${(await openDevice({ device: "webgpu" })).description}.`);
const step = await firstStep({ ...options, device: "webgpu" }, countCalls());
report("webgpu, 16 bits", step);
console.log(step.counts);
