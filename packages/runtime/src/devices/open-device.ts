import { describeCause, InputError, NomenError } from "@nomen/core";
import type { Device } from "../device.js";
import { chooseGpu, GPUS, PROBE_TIMEOUT, type Selection } from "./choose-device.js";
import { createCpuDevice } from "./cpu/device.js";
import { chooseThreads } from "./cpu/thread-count.js";
import type { Gpu } from "./gpu.js";

export interface DeviceOptions {
  /** `cpu`, `cuda`, `webgpu`, or `auto` (the default) for a GPU if one works, else `cpu`. */
  device?: string;
  /** How many cores `cpu` uses. The default is all that the process may run on, within its container's quota. */
  threads?: number;
}

const DEVICE_NAMES = ["auto", "cpu", ...GPUS.map(({ name }) => name)];

// A device owns thread pools or a GPU's memory, so everything in the process that asks for the same one
// shares it. The key is a GPU, or the CPU's number of threads.
const opened = new Map<Gpu | number, Promise<Device>>();
let automatic: Promise<Selection<Gpu>> | undefined;

/** A device that is asked for by name opens or fails: only `auto` takes another. */
export async function openDevice(options: DeviceOptions = {}): Promise<Device> {
  const { device = "auto" } = options;
  if (!DEVICE_NAMES.includes(device)) {
    throw new InputError(
      "UNKNOWN_DEVICE",
      `unknown device "${device}"; choose from ${DEVICE_NAMES.join(", ")}`,
    );
  }
  const threads = chooseThreads(options.threads);
  if (device === "auto") return openFastest(threads);
  const gpu = GPUS.find(({ name }) => name === device);
  if (!gpu) return openCpu(threads);
  if (!opened.has(gpu)) await checkWorks(gpu);
  return openGpu(gpu);
}

async function openFastest(threads: number): Promise<Device> {
  automatic ??= chooseGpu(
    (gpu) => gpu.probe(PROBE_TIMEOUT),
    (gpu) => openGpu(gpu).then(() => gpu),
  );
  const { selected, reason } = await automatic;
  const device = await (selected ? openGpu(selected) : openCpu(threads));
  return { ...device, description: `${device.description}, since ${reason}` };
}

async function checkWorks(gpu: Gpu): Promise<void> {
  // No time limit: a driver's first start may compile for minutes.
  const status = await gpu.probe(0);
  if (status.works) return;
  throw new InputError("DEVICE_UNAVAILABLE", `cannot use ${gpu.name}: ${status.problem}; ${status.remedy}`);
}

function openCpu(threads: number): Promise<Device> {
  if (!opened.has(threads)) opened.set(threads, createCpuDevice(threads));
  return opened.get(threads)!;
}

/** A device that has failed is forgotten, so that the caller can try again with smaller passes. */
function openGpu(gpu: Gpu): Promise<Device> {
  const known = opened.get(gpu);
  if (known) return known;
  const forget = (): void => {
    if (opened.get(gpu) === opening) opened.delete(gpu);
  };
  const opening = gpu.open(forget).catch((cause: unknown) => {
    forget();
    if (cause instanceof NomenError) throw cause;
    throw new NomenError("DEVICE_FAILED", `${gpu.name} did not open: ${describeCause(cause)}`, { cause });
  });
  opened.set(gpu, opening);
  return opening;
}
