export { type AidaEntity, readAidaEntities } from "./candidates/read-aida-entities.js";
export {
  type AidaDocument,
  type AidaLists,
  type AidaSplits,
  readAidaWithCandidates,
} from "./candidates/read-aida-with-candidates.js";
export { readDescriptions } from "./candidates/read-descriptions.js";
export {
  readWnedWithCandidates,
  type WnedSetWithCandidates,
} from "./candidates/read-wned-with-candidates.js";
export { FORMATS } from "./formats.js";
export { checkSource } from "./locate-source.js";
export { parseJsonLine } from "./parse-json-line.js";
export { quote } from "./quote.js";
export { checkTypes } from "./read-labelled-documents.js";
export { type Line, nameOf, openBytes, readBytes, readLines, STDIN } from "./read-lines.js";
export { idToTitle, titleToId } from "./wikipedia-title.js";
