import { NomenError } from "@nomen/core";
import { create, globals } from "webgpu";
import { ADAPTER_OPTIONS, factsOf } from "./adapter.js";

// Dawn shuts down, under its live devices, once this object is collected.
let dawn: GPU | undefined;

export async function requestDevice(): Promise<{ adapter: GPUAdapter; device: GPUDevice }> {
  // TensorFlow.js expects a browser's globals, such as GPUBufferUsage.
  Object.assign(
    globalThis,
    Object.fromEntries(Object.entries(globals).filter(([name]) => /^GPU/.test(name))),
  );
  // Dawn would coarsen a profile's times to 66 µs, as it must in a browser.
  dawn ??= create(["disable-dawn-features=timestamp_quantization"]);
  const adapter = await dawn.requestAdapter(ADAPTER_OPTIONS);
  if (!adapter) throw new NomenError("DEVICE_FAILED", "WebGPU no longer finds an adapter");
  // Unasked, a device binds at most 128 MiB, which is less than RoBERTa's word table in 32 bits. The adapter's
  // own `maxBufferSize` is not asked for: NVIDIA's driver can give 2⁶⁴ − 1, which Dawn does not take back.
  const { largestTensor } = factsOf(adapter);
  const device = await adapter.requestDevice({
    requiredLimits: { maxBufferSize: largestTensor, maxStorageBufferBindingSize: largestTensor },
    requiredFeatures: adapter.features.has("timestamp-query") ? ["timestamp-query"] : [],
  });
  return { adapter, device };
}

/** TensorFlow.js's back end looks for `navigator.gpu`. Left in place, it would mislead other libraries. */
export function withNavigator<T>(construct: () => T): T {
  const original = Object.getOwnPropertyDescriptor(globalThis, "navigator");
  Object.defineProperty(globalThis, "navigator", { value: { gpu: dawn }, configurable: true });
  try {
    return construct();
  } finally {
    if (original) Object.defineProperty(globalThis, "navigator", original);
    else Reflect.deleteProperty(globalThis, "navigator");
  }
}
