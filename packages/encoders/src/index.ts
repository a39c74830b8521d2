export {
  type AdaptOptions,
  type AdaptProgress,
  type AdaptResult,
  adaptEncoder,
} from "./adapt/adapt-encoder.js";
export type { AdaptSettings } from "./adapt/settings.js";
export type { EncodeOptions, Encoder } from "./encoder.js";
export { type InfoNceOptions, infoNce } from "./info-nce.js";
export { type EncoderOptions, loadEncoder } from "./load-encoder.js";
export { createMomentumCopy, type MomentumCopy } from "./momentum-copy.js";
