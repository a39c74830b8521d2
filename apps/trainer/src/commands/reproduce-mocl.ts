import { type MoclChoices, type MoclProgress, reproduceMocl } from "@nomen/experiments/internal";
import type { Context } from "../context.js";
import { print, printJson } from "../output.js";
import type { StatusLine } from "../status-line.js";
import { percent } from "./link-score-table.js";
import { hereOrOnQueue, type ReproduceFlags, showProgress as showRun } from "./reproduce.js";
import { moclTables } from "./reproduce-mocl-tables.js";
import { showProgress as showTraining } from "./train.js";

export async function reproduce(flags: ReproduceFlags & MoclChoices, context: Context): Promise<void> {
  const { status, signal } = context;
  const { data, out: work = "mocl-runs", device, threads, json, queue, ...choices } = flags;
  // The readers find public sets through it.
  if (data !== undefined) process.env.NOMEN_DATA = data;
  const tables = await hereOrOnQueue(flags, context, (delegate) =>
    reproduceMocl(choices, {
      delegate,
      work,
      device,
      threads,
      signal,
      onWarning: (message) => status.warn(message),
      onProgress: (progress) => showProgress(progress, status),
    }),
  );
  status.clear();
  const { split = "test", schedule = "short" } = choices;
  await (json ? printJson({ split, schedule, ...tables }) : print(moclTables(tables, split, schedule)));
}

function showProgress(progress: MoclProgress, status: StatusLine): void {
  if (progress.kind === "run") showRun(progress, status);
  else if (progress.kind === "result")
    status.say(`Run ${progress.runs} of ${progress.totalRuns}: F1 ${percent(progress.result.f1)}.`);
  else showTraining(progress, status);
}
