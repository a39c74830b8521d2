export { CONFIG_FILE, type EncoderConfig, keepLowestLayers, readConfig } from "./config.js";
export type { BertEncoder, TappedEncodeOptions } from "./encoder.js";
export { readEncoder, readHead } from "./load-encoder.js";
export { locateModel, MANIFEST_FILE, WEIGHTS_FILE, withoutPath } from "./locate-model.js";
export { buildClassifierGraph } from "./onnx/classifier-graph.js";
export { exportTokenizer } from "./onnx/export-tokenizer.js";
export { listWeights, possibleNames, storedName } from "./weights.js";
export { classifierConfig, writeClassifier } from "./write-classifier.js";
export { writeEncoder } from "./write-encoder.js";
