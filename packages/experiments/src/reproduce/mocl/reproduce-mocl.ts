import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { InputError } from "@nomen/core";
import { describeCause } from "@nomen/core/internal";
import type { TrainingProgress } from "@nomen/recognition";
import type { RunProgress } from "../workspace.js";
import { type KeepOptions, keepMoclRun, type MoclResult } from "./keep-mocl-run.js";
import { type MoclChoices, planMocl } from "./plan-mocl.js";
import { type MoclTables, tabulateMocl } from "./tabulate-mocl.js";

export type MoclProgress =
  TrainingProgress | RunProgress | { kind: "result"; result: MoclResult; runs: number; totalRuns: number };

export interface ReproduceMoclOptions extends KeepOptions {
  /** Where finished runs are kept. A run that is there is not made again. */
  work: string;
  onProgress?: (progress: MoclProgress) => void;
}

/** Plans the runs, makes those that are missing in turn, and tabulates them all. */
export async function reproduceMocl(
  choices: MoclChoices,
  { work, ...options }: ReproduceMoclOptions,
): Promise<MoclTables> {
  const plan = planMocl(choices);
  // What would fail a later run is found before hours go on the first.
  for (const { domain, run } of choices.adapted === undefined ? [] : plan) {
    const file = run.settings.encoder!;
    if (!existsSync(file))
      throw new InputError(
        "UNREADABLE_FILE",
        `no such folder; write ${domain}'s encoder there with nomen adapt`,
        { file },
      );
  }
  await mkdir(work, { recursive: true }).catch((cause: unknown) => {
    throw new InputError("UNWRITABLE", `cannot hold the runs: ${describeCause(cause)}`, { file: work });
  });

  const results: MoclResult[] = [];
  for (const { run } of plan) {
    options.signal?.throwIfAborted();
    const result = await keepMoclRun(run, work, options);
    results.push(result);
    options.onProgress?.({ kind: "result", result, runs: results.length, totalRuns: plan.length });
  }
  return tabulateMocl(plan, results);
}
