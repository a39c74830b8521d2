import type { EmbedOptions, LinkerTrainingOptions, LinkerTrainingProgress } from "@nomen/linking";
import type { Delegate } from "./delegate.js";

export interface RunProgress {
  kind: "run";
  name: string;
  isKept: boolean;
}

export type ReproduceProgress =
  LinkerTrainingProgress | Parameters<NonNullable<EmbedOptions["onProgress"]>>[0] | RunProgress;

export interface RunOptions
  extends Pick<LinkerTrainingOptions, "wordVectors" | "device" | "threads" | "signal"> {
  onProgress?: (progress: ReproduceProgress) => void;
}

/** What every part of an experiment is given. */
export interface Workspace {
  /** The folder that holds the sets. */
  data: string;
  /** Where knowledge bases and finished runs are kept. A run that is there is not made again. */
  work: string;
  options: RunOptions;
  delegate?: Delegate;
}
