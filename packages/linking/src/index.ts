export type { LinkedDocument, LinkedMention, Linker, LinkOptions } from "./linker.js";
export { type LoadLinkerOptions, loadLinker } from "./load-linker.js";
export type { LinkerSettings } from "./settings.js";
export { type LinkerTrainingOptions, trainLinker } from "./train-linker.js";
