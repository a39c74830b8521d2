import type { Document } from "@nomen/core";

export interface ReportEpoch {
  epoch: number;
  /** Each term gets a chart. */
  losses: Readonly<Record<string, number>>;
  devF1?: number;
}

/** A section that needs something optional is left out if no run has it. */
export interface ReportRun {
  name: string;
  /** One for each gold document, in the same order. */
  predicted: readonly Document[];
  history?: readonly ReportEpoch[];
  /** Shown as a table. */
  settings?: object;
  /** For each gold document, the run's vector of each of its gold entities. */
  vectors?: readonly (readonly Float32Array[])[];
}
