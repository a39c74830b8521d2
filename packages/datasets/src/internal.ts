// The file of a labelling project, for `@nomen/labelling`.
export { isProjectFile, openProjectFile, type ProjectFile } from "./formats/project/project-file.js";
export { type StoredEntity, sentenceToDocument } from "./formats/project/read-project.js";
// Readers of the benchmarks' own files, for `nomen reproduce`.
export {
  type AidaDocument,
  type AidaLists,
  type AidaSplits,
  readAidaWithCandidates,
} from "./public/candidates/read-aida-with-candidates.js";
export { readDescriptions } from "./public/candidates/read-descriptions.js";
export {
  readWnedWithCandidates,
  type WnedSetWithCandidates,
} from "./public/candidates/read-wned-with-candidates.js";
export {
  BENCH_SETS,
  type BenchDocument,
  type BenchEntity,
  type BenchMention,
  type BenchSet,
  type EurlexBench,
  readEurlexBench,
} from "./public/eurlex-bench.js";
