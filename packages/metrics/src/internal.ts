export { ERROR_NAMES } from "./analyse-errors.js";
export { type PairedCounts, type PairedInterval, pairedInterval } from "./paired-interval.js";
