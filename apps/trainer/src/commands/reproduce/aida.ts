import { InputError } from "@nomen/core";
import { type AidaRow, type ReproduceProgress, reproduceAida } from "@nomen/experiments/internal";
import { pathVariable } from "@nomen/io";
import Table from "cli-table3";
import type { Command } from "commander";
import type { Context } from "../../context.js";
import { print, printJson } from "../../terminal/print.js";
import { percent } from "../../terminal/tables.js";
import {
  addLinkingExperimentOptions,
  hereOrOnQueue,
  names,
  type ReproduceFlags,
  showRunProgress,
} from "./shared.js";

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

export function define(command: Command, context: Context): void {
  addLinkingExperimentOptions(command)
    .option(
      "--systems <names>",
      "some of prior, untrained, local, global, default, local-paper and global-paper, parted by commas",
      names,
    )
    .addHelpText(
      "after",
      `
The data folder holds aida-conll, aida-candidates, wned, wned-candidates and entity-descriptions.

Example:
  nomen reproduce aida --data ~/data --systems prior,default --seeds 1`,
    )
    .action((flags) => reproduce(flags, context));
}

async function reproduce(flags: ReproduceFlags & { systems?: string[] }, context: Context): Promise<void> {
  const { status, signal } = context;
  const { data = pathVariable("NOMEN_DATA"), out: work = "aida-runs", json, queue, ...options } = flags;
  if (!data) {
    const message =
      "AIDA may not be passed on, so name the folder of your own copy with --data or NOMEN_DATA";
    throw new InputError("MISSING_DATA_SET", message);
  }
  const onProgress = (progress: ReproduceProgress): void => showRunProgress(progress, status);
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
