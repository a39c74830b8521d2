export * as tf from "@tensorflow/tfjs-core";
export { createWasmMemory, type WasmKernels } from "./cpu/wasm.js";
export { createPortableDevice } from "./portable/device.js";
export { SafetensorsFile, type TensorToWrite, writeSafetensors } from "./safetensors.js";
