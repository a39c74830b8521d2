export type { Row } from "./bench/rows.js";
export { type BenchOptions, type BenchResult, runBench } from "./bench/run-bench.js";
export { type AidaRow, type ReproduceProgress, reproduceAida } from "./reproduce/reproduce-aida.js";
