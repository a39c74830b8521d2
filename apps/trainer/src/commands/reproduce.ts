import { InputError } from "@nomen/core";
import {
  type AidaRow,
  type Delegate,
  type ReproduceProgress,
  reproduceAida,
} from "@nomen/experiments/internal";
import Table from "cli-table3";
import type { Context } from "../context.js";
import { print, printJson } from "../output.js";
import { queueOptions } from "../queue-options.js";
import type { StatusLine } from "../status-line.js";
import { showLinkerProgress } from "./link-progress.js";
import { percent } from "./link-score-table.js";

export interface ReproduceFlags {
  data?: string;
  out?: string;
  seeds?: number;
  wordVectors?: string;
  device?: string;
  threads?: number;
  queue?: string;
  json?: boolean;
}

const HEADINGS: Record<keyof AidaRow["accuracy"], string> = {
  "aida-a": "AIDA-A\npooled",
  pooled: "AIDA-B\npooled",
  shipped: "AIDA-B\nshipped",
  "train-pooled": "AIDA-B\ntrain-pooled",
  msnbc: "MSNBC",
  aquaint: "AQUAINT",
  ace2004: "ACE2004",
};

const NOTE = `In-KB accuracy, with every mention linked. Trained on AIDA-train's pooled lists, stopped on AIDA-A.
AIDA's public lists already hold the right entity, so they are easier than Ganea and Hofmann's, and
these figures do not compare with their 92.2. The other three sets have their lists, but ranks for priors.
`;

export async function reproduce(
  flags: ReproduceFlags & { systems?: string[] },
  context: Context,
): Promise<void> {
  const { status, signal } = context;
  const { data = process.env.NOMEN_DATA, out: work = "aida-runs", json, queue, ...options } = flags;
  if (!data) {
    const message =
      "AIDA may not be passed on, so name the folder of your own copy with --data or NOMEN_DATA";
    throw new InputError("MISSING_DATA_SET", message);
  }
  const onProgress = (progress: ReproduceProgress): void => showProgress(progress, status);
  const rows = await hereOrOnQueue(flags, context, (delegate) =>
    reproduceAida({ ...options, data, work, signal, onProgress, delegate }),
  );
  status.clear();
  if (json) return printJson({ rows });

  const sets = Object.keys(HEADINGS) as (keyof typeof HEADINGS)[];
  const table = new Table({
    head: ["System", "Runs", ...Object.values(HEADINGS)],
    colAligns: ["left", "right", ...sets.map(() => "right" as const)],
    style: { head: [], border: [], compact: true },
  });
  for (const { system, runs, accuracy } of rows)
    table.push([system, runs.length, ...sets.map((set) => percent(accuracy[set]))]);
  await print(`${table}\n${NOTE}`);
}

export async function hereOrOnQueue<Result>(
  { queue, data = process.env.NOMEN_DATA, wordVectors }: ReproduceFlags,
  context: Context,
  experiment: (delegate?: Delegate) => Promise<Result>,
): Promise<Result> {
  if (queue === undefined) return experiment();
  const { withQueue } = await import("@nomen/queue/internal");
  return withQueue({ ...queueOptions(queue, context), data, wordVectors }, (delegate) =>
    experiment(async (name, order) => {
      const result = await delegate<never>(name, order);
      context.status.say(`== ${name}: made by a worker`);
      return result;
    }),
  );
}

export function showProgress(progress: ReproduceProgress, status: StatusLine): void {
  if (progress.kind === "run")
    status.say(`== ${progress.name}${progress.isKept ? ": kept from an earlier run" : ""}`);
  else if (progress.kind === "embedding")
    status.advance("embedding", progress.entities, progress.totalEntities);
  else showLinkerProgress(progress, status);
}
