export { type PairedCounts, type PairedInterval, pairedInterval } from "./paired-interval.js";
