export { type ByNameOptions, recogniseByName } from "./cloze/by-name.js";
export type { Domain } from "./data/domains.js";
export { groupDocuments } from "./data/group-documents.js";
export type { PieceSequence } from "./data/pieces.js";
export {
  type ExportOptions,
  type ExportProgress,
  type ExportResult,
  exportRecogniser,
} from "./export/export-recogniser.js";
export type { Example, Tagger, TaggerFactory, TaggerSetup } from "./heads/bio/model.js";
export type { EncodedSentence, LossOutput, MicroBatch } from "./model.js";
export type { FoundMention } from "./prediction/find-mentions.js";
export { type LoadOptions, loadRecogniser } from "./prediction/load-recogniser.js";
export type {
  EvaluateOptions,
  PredictAllOptions,
  PredictOptions,
  Recogniser,
  ScoringProgress,
} from "./prediction/recogniser.js";
export {
  type PretrainOptions,
  type PretrainProgress,
  type PretrainResult,
  type PretrainSettings,
  pretrainEntityAdapter,
} from "./pretraining/pretrain.js";
export type { TrainingSize } from "./recipes/presets.js";
export { resolveSettings } from "./recipes/resolve-settings.js";
export { checkSettings, type MoclSettings, type Settings, type SettingsInput } from "./recipes/settings.js";
export type { EpochRecord } from "./store/manifest.js";
export type { SaveOptions } from "./store/model-folder.js";
export { type DistillOptions, type DistillProgress, distillRecogniser } from "./training/distill.js";
export type { StartProgress, TrainingOptions, TrainingProgress } from "./training/options.js";
export type { EpochProgress, StepProgress } from "./training/plan.js";
export {
  type TrainingResult,
  trainRecogniser,
} from "./training/train-recogniser.js";
