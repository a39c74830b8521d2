export { ERROR_NAMES } from "./analyse-errors.js";
export { pairDocuments } from "./pair-documents.js";
export { type PairedInterval, pairedInterval } from "./paired-interval.js";
