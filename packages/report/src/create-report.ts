import { readFile } from "node:fs/promises";
import { type Document, InputError } from "@nomen/core";
import { render } from "preact-render-to-string";
import { analyseRun } from "./analyse-run.js";
import { mapEntities } from "./map-entities.js";
import { Page } from "./page/page.js";
import type { ReportRun } from "./report-run.js";

export interface MappingProgress {
  kind: "mapping";
  /** The name of the run whose vectors t-SNE is laying out. */
  run: string;
  step: number;
  steps: number;
}

export interface ReportOptions {
  gold: readonly Document[];
  /** From 1 to 8. The others are compared with the first. */
  runs: readonly ReportRun[];
  title?: string;
  /** Of t-SNE, and of the entities that it is given. The default is 0. */
  seed?: number;
  /** Where t-SNE runs. The default is `cpu`. */
  device?: "cpu" | "webgpu";
  onProgress?: (progress: MappingProgress) => void;
  signal?: AbortSignal;
}

/** As many as there are colours that can be told apart. */
const MOST_RUNS = 8;

export function checkRunCount(count: number): void {
  if (count < 1 || count > MOST_RUNS)
    throw new InputError("BAD_USAGE", `a report takes from 1 to ${MOST_RUNS} runs, not ${count}`);
}

/** The text of an HTML page, which has no script and loads nothing. */
export async function createReport(options: ReportOptions): Promise<string> {
  const { gold, title = "Recognition report", seed = 0, device = "cpu", onProgress, signal } = options;
  checkRunCount(options.runs.length);
  if (device !== "cpu" && device !== "webgpu")
    throw new InputError("UNKNOWN_DEVICE", `unknown device "${device}"; choose from cpu, webgpu`);
  signal?.throwIfAborted();
  const runs = options.runs.map((run, place) => analyseRun(gold, run, place));
  for (const run of runs) {
    const onStep = (step: number, steps: number): void =>
      onProgress?.({ kind: "mapping", run: run.name, step, steps });
    const like = runs.find(({ map }) => map)?.map;
    run.map = await mapEntities(gold, run, { seed, device, like, onStep, signal });
  }
  // The same path from src and from dist.
  const style = await readFile(new URL("../dist/report.css", import.meta.url), "utf8");
  return `<!doctype html>\n${render(Page({ title, gold, runs, style }))}\n`;
}
