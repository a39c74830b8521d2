export type { CandidateSource, ProposedCandidate } from "./candidates/candidate-source.js";
export type { LinkerEpoch } from "./fit.js";
export type { LinkEvaluateOptions, LinkedDocument, LinkedMention, Linker, LinkOptions } from "./linker.js";
export { type LoadLinkerOptions, loadLinker } from "./load-linker.js";
export { createGlobalModel } from "./models/global-model.js";
export type { LinkModel, ModelInput, ModelOptions } from "./models/link-model.js";
export { createLocalModel } from "./models/local-model.js";
export type { LinkerSettings } from "./settings.js";
export {
  type LinkerTrainingOptions,
  type LinkerTrainingProgress,
  type LinkerTrainingResult,
  trainLinker,
} from "./train-linker.js";
export {
  type EmbeddingProgress,
  type EmbedOptions,
  type EmbedSummary,
  embedEntities,
} from "./vectors/embed-entities.js";
