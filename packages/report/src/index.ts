export { createReport, type MappingProgress, type ReportOptions } from "./create-report.js";
export type { ReportEpoch, ReportRun } from "./report-run.js";
