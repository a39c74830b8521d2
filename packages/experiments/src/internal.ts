export type { Row } from "./bench/rows.js";
export { type BenchOptions, type BenchResult, runBench } from "./bench/run-bench.js";
export { type EurlexResults, reproduceEurlex } from "./reproduce/eurlex/reproduce-eurlex.js";
export { type AidaRow, reproduceAida } from "./reproduce/reproduce-aida.js";
export type { ReproduceProgress } from "./reproduce/workspace.js";
