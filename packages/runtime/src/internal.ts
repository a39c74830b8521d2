export { onnxLayers } from "./onnx/layers.js";
export { type ModelBuilder, writeOnnx } from "./onnx/write-onnx.js";
export { fillFrom, widenHalves } from "./safetensors.js";
