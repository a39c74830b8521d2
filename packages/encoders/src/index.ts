export {
  type AdaptOptions,
  type AdaptProgress,
  type AdaptResult,
  adaptEncoder,
} from "./adapt/adapt-encoder.js";
export type { AdaptSettings } from "./adapt/settings.js";
export { checkSpelling } from "./check-tokenizer.js";
export {
  ADAPTERS_FILE,
  type BaseReference,
  CONFIG_FILE,
  type EncoderConfig,
  keepLowestLayers,
  MANIFEST_FILE,
  readConfig,
  type StoredAdapters,
  tensorsFileOf,
  WEIGHTS_FILE,
} from "./config.js";
export type { Encoder, EncoderTensor } from "./encoder.js";
export type { WeightSpec } from "./families/family.js";
export { type LocateOptions, locateModel, openModel, withoutPath } from "./hub/locate-model.js";
export { type InfoNceOptions, infoNce } from "./layers/info-nce.js";
export { type MaskedWordHead, readMaskedWordHead } from "./layers/masked-word-head.js";
export type { EncodeOptions } from "./layers/transformer-layer.js";
export {
  type EncoderOptions,
  loadEncoder,
  readEncoder,
  readHead,
  readPieceEmbeddings,
} from "./load-encoder.js";
export { createMomentumCopy, type MomentumCopy } from "./momentum-copy.js";
export { buildClassifierGraph } from "./onnx/classifier-graph.js";
export { exportTokenizer } from "./onnx/export-tokenizer.js";
export { classifierConfig, type WriteOptions, writeClassifier, writeEncoder } from "./store/write-encoder.js";
export { listWeights, storedName } from "./weights.js";
