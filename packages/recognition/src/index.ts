export {
  type ExportOptions,
  type ExportProgress,
  type ExportResult,
  exportRecogniser,
} from "./export/export-recogniser.js";
export type { EpochProgress, StepProgress } from "./fit.js";
export { type LoadOptions, loadRecogniser } from "./load-recogniser.js";
export type { EpochRecord } from "./manifest.js";
export type { EvaluateOptions, PredictOptions, Recogniser, ScoringProgress } from "./recogniser.js";
export type { MoclSettings, Settings, SettingsInput } from "./settings.js";
export type { FoundMention } from "./tag-documents.js";
export type {
  CustomTagger,
  Domain,
  Example,
  Pass,
  TaggerFactory,
  TaggerOutput,
  TaggerSetup,
} from "./tagger.js";
export {
  type StartProgress,
  type TrainingOptions,
  type TrainingProgress,
  type TrainingResult,
  trainRecogniser,
} from "./train-recogniser.js";
