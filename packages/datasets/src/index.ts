export { formatDocument } from "./format-document.js";
export type { Format } from "./formats.js";
export { type ReadOptions, readDocuments, streamDocuments } from "./read-documents.js";
export { readLabelledDocuments } from "./read-labelled-documents.js";
