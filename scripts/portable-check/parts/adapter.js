import { createRequire } from "node:module";
import {
  ADAPTER_OPTIONS,
  factsOf,
  isSoftware,
} from "../../../packages/runtime/dist/devices/webgpu/adapter.js";

const LIMITS = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxComputeWorkgroupStorageSize",
  "maxComputeInvocationsPerWorkgroup",
];
const INFO = ["vendor", "architecture", "device", "description", "subgroupMinSize", "subgroupMaxSize"];

const pick = (object, names) => Object.fromEntries(names.map((name) => [name, object[name]]));

export default async function describeAdapter(_, report) {
  const { create } = createRequire(new URL("../../../packages/runtime/", import.meta.url))("webgpu");
  // Dawn shuts down once this object is collected.
  globalThis.dawn = create([]);
  const adapter = await globalThis.dawn.requestAdapter(ADAPTER_OPTIONS);
  if (!adapter) throw new Error("WebGPU found no adapter");
  await report({
    isSoftware: isSoftware(factsOf(adapter)),
    info: pick(adapter.info, INFO),
    limits: pick(adapter.limits, LIMITS),
    features: [...adapter.features].sort(),
  });
}
