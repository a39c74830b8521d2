import type { Document } from "@nomen/core";
import { readLabelledDocuments } from "@nomen/datasets";
import { analyseErrors, type ErrorKind, type Scores, scoreCalibration, scoreEntities } from "@nomen/metrics";
import {
  type EpochRecord,
  type SettingsInput,
  type TrainingOptions,
  trainRecogniser,
} from "@nomen/recognition";
import type { MoclRun } from "./plan-mocl.js";

export type MakeOptions = Pick<TrainingOptions, "device" | "threads" | "signal" | "onProgress" | "onWarning">;

export interface MoclMeasures extends Scores {
  errors: Record<ErrorKind, number>;
  wrongTypeShare: number;
  /** Absent if nothing was found. */
  calibrationError?: number;
  /** Of training, without loading the encoder or the last scoring. */
  seconds: number;
  /** The same, summed over the process's threads. */
  cpuSeconds: number;
  device: string;
  /** As they were resolved. */
  settings: SettingsInput;
  history: EpochRecord[];
}

export interface MadeMoclRun {
  measures: MoclMeasures;
  predictions: Document[];
}

/** Trains and scores one run, and keeps nothing. */
export async function makeMoclRun(run: MoclRun, options: MakeOptions): Promise<MadeMoclRun> {
  const { signal, onProgress, onWarning } = options;
  const read = (name: string): Promise<Document[]> =>
    readLabelledDocuments(name, { signal, onProgress, onWarning });
  const gold = await read(run.scored);

  let start = { time: 0, usage: process.cpuUsage(), device: "" };
  const { recogniser, history } = await trainRecogniser({
    ...run.settings,
    ...options,
    train: await read(run.train),
    dev: run.dev === undefined ? undefined : await read(run.dev),
    sources: run.source === undefined ? [] : [await read(run.source)],
    onProgress(progress) {
      if (progress.kind === "start")
        start = { time: performance.now(), usage: process.cpuUsage(), device: progress.deviceDescription };
      onProgress?.(progress);
    },
  });
  const seconds = (performance.now() - start.time) / 1000;
  const { user, system } = process.cpuUsage(start.usage);

  const predictions: Document[] = [];
  try {
    for await (const document of recogniser.predictAll(gold, { signal })) {
      predictions.push(document);
      onProgress?.({ kind: "scoring", documents: predictions.length, totalDocuments: gold.length });
    }
  } finally {
    recogniser.dispose();
  }

  const { counts: errors, wrongTypeShare } = analyseErrors(gold, predictions);
  const measures = {
    ...scoreEntities(gold, predictions),
    errors,
    wrongTypeShare,
    calibrationError: scoreCalibration(gold, predictions)?.error,
    seconds,
    cpuSeconds: (user + system) / 1e6,
    device: start.device,
    settings: recogniser.settings!,
    history,
  };
  return { measures, predictions };
}
