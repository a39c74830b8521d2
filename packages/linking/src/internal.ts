export { Entries } from "./candidates/entries.js";
export { contentWords } from "./context/content-words.js";
export { readGroups } from "./groups/group-mentions.js";
export { checkSettings } from "./settings.js";
export { openSentenceEncoder } from "./vectors/sentence-encoder.js";
export { type FittingSet, fitWeights, type Observations, observe } from "./weights/fit-weights.js";
