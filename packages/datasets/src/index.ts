export { type CheckOptions, checkData, type DataReport, type SetSummary } from "./check/check-data.js";
export type { Finding, FindingKind } from "./check/findings.js";
export type { FileFormat, Format, FormatOptions, LayoutOptions } from "./formats/format.js";
export { formatDocument, parseRecord } from "./formats/json/jsonl.js";
export { idToTitle, titleToId } from "./formats/wikipedia-title.js";
export { checkDocumentLength } from "./limits.js";
export { type AidaEntity, readAidaEntities } from "./public/candidates/read-aida-entities.js";
export { idOfFile, type ReadOptions, readDocuments, streamDocuments } from "./read/read-documents.js";
export {
  checkTypes,
  type ReadLabelledOptions,
  readLabelledDocuments,
} from "./read/read-labelled-documents.js";
export { FORMATS } from "./read/readers.js";
export {
  findIdRoot,
  listSources,
  type Source,
  streamCorpus,
  streamPassages,
  streamSources,
} from "./read/sources.js";
export { type SplitOptions, type Splits, splitDocuments } from "./split-documents.js";
export { formatDocuments } from "./write/format-documents.js";
export { checkTarget, type WriteOptions, writeDocuments } from "./write/write-documents.js";
