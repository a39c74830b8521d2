export type { Row } from "./bench/rows.js";
export { type BenchOptions, type BenchResult, runBench } from "./bench/run-bench.js";
export { type EurlexResults, reproduceEurlex } from "./reproduce/eurlex/reproduce-eurlex.js";
export type { MoclChoices } from "./reproduce/mocl/plan-mocl.js";
export { type MoclProgress, reproduceMocl } from "./reproduce/mocl/reproduce-mocl.js";
export type { MoclRow, MoclTables } from "./reproduce/mocl/tabulate-mocl.js";
export { type AidaRow, reproduceAida } from "./reproduce/reproduce-aida.js";
export type { ReproduceProgress } from "./reproduce/workspace.js";
