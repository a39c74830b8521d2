import { existsSync, readdirSync } from "node:fs";
import type { Gpu, GpuStatus } from "../gpu.js";
import { findPackage, runProbe } from "../run-probe.js";
import { ADAPTER_OPTIONS, type AdapterFacts, describeAdapter, drawbackOf, factsOf } from "./adapter.js";

const PACKAGES = ["webgpu", "@tensorflow/tfjs-backend-webgpu"];
const INSTALL = "run npm install webgpu@0.6 @tensorflow/tfjs-backend-webgpu@4.22.0";
const GET_DRIVER =
  process.platform === "linux"
    ? "install the GPU's Vulkan driver, libvulkan1 and, for NVIDIA, libegl1 and libxext6 (in a container, set NVIDIA_DRIVER_CAPABILITIES=all)"
    : "update the GPU's driver";

const PROBE = `
  const { create } = await import(require("node:url").pathToFileURL(entry));
  globalThis.dawn = create([]);
  const adapter = await dawn.requestAdapter(${JSON.stringify(ADAPTER_OPTIONS)});
  await adapter?.requestDevice();
  return adapter && (${factsOf})(adapter);`;

/** On Linux a GPU shows as a file: NVIDIA's own, that of Windows's subsystem, or a render node. */
function mayBePresent(): boolean {
  if (process.platform !== "linux" || existsSync("/dev/nvidiactl") || existsSync("/dev/dxg")) return true;
  try {
    return readdirSync("/dev/dri").some((name) => name.startsWith("renderD"));
  } catch {
    return false;
  }
}

async function probe(timeout: number): Promise<GpuStatus> {
  const missing = PACKAGES.find((name) => !findPackage(name));
  if (missing) return { works: false, problem: `the package ${missing} is not installed`, remedy: INSTALL };
  const result = await runProbe<AdapterFacts | null>(PROBE, findPackage("webgpu")!, timeout);
  if ("failure" in result) {
    const remedy = `${GET_DRIVER}, or if the package is damaged ${INSTALL}`;
    return { works: false, problem: `WebGPU did not start: ${result.failure}`, remedy };
  }
  if (!result.report) return { works: false, problem: "WebGPU found no adapter", remedy: GET_DRIVER };
  return { works: true, description: describeAdapter(result.report), drawback: drawbackOf(result.report) };
}

export const webGpu: Gpu = {
  name: "webgpu",
  mayBePresent,
  probe,
  open: async (onFailure) => (await import("./device.js")).createWebGpuDevice(onFailure),
};
