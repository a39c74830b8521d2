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
export type { BenchEntity } from "./eurlex-bench/read-bench-entities.js";
export type { BenchDocument, BenchMention } from "./eurlex-bench/read-bench-mentions.js";
export {
  BENCH_SETS,
  type BenchSet,
  type EurlexBench,
  readEurlexBench,
} from "./eurlex-bench/read-eurlex-bench.js";
export { FORMATS } from "./formats.js";
export { checkDocumentLength } from "./limits.js";
export { listFiles } from "./list-files.js";
export { parseJsonLine } from "./parse-json-line.js";
export { parseRecord } from "./parse-record.js";
export { quote } from "./quote.js";
export { nameOf, openBytes, readBytes, STDIN } from "./read-bytes.js";
export { readJsonLines } from "./read-json.js";
export { checkTypes } from "./read-labelled-documents.js";
export { type Line, readLines } from "./read-lines.js";
export { listSources, streamPassages, streamSources } from "./stream-sources.js";
export { readRows } from "./table/read-rows.js";
export { idToTitle, titleToId } from "./wikipedia-title.js";
export { checkTarget } from "./write-documents.js";
