export { formatDocument } from "./format-document.js";
export type { Format } from "./formats.js";
export { type ReadOptions, readDocuments, streamDocuments } from "./read-documents.js";
export { type ReadLabelledOptions, readLabelledDocuments } from "./read-labelled-documents.js";
export { type WriteOptions, writeDocuments } from "./write-documents.js";
