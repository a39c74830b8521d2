export * as tf from "@tensorflow/tfjs-core";
export { keepOnnxOffline } from "./cpu/onnx-binding.js";
export { createPortableDevice } from "./portable/device.js";
export { SafetensorsFile, type TensorToWrite, writeSafetensors } from "./safetensors.js";
