export { CONFIG_FILE, type EncoderConfig, keepLowestLayers, readConfig } from "./config.js";
export type { BertEncoder, TappedEncodeOptions } from "./encoder.js";
export { readEncoder, readHead } from "./load-encoder.js";
export { locateModel, MANIFEST_FILE, WEIGHTS_FILE } from "./locate-model.js";
export { listWeights, possibleNames, storedName } from "./weights.js";
export { writeClassifier } from "./write-classifier.js";
export { writeEncoder } from "./write-encoder.js";
