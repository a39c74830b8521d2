export { type MoclOptions, withMocl } from "./mocl.js";
export { checkSettings } from "./settings.js";
export type { Domain, Example, Pass, Tagger, TaggerOutput } from "./tagger.js";
