import { InputError } from "@nomen/core";
import { type ListRow, reproduceLists } from "@nomen/experiments/internal";
import { pathVariable } from "@nomen/io";
import { type Command, Option } from "commander";
import type { Context } from "../../context.js";
import { once, wholeNumber } from "../../options/values.js";
import { print, printJson } from "../../terminal/print.js";
import { percent, plainTable } from "../../terminal/tables.js";
import { names, type ReproduceFlags, showRunProgress } from "./shared.js";

interface ListsFlags extends Pick<ReproduceFlags, "data" | "out" | "device" | "threads" | "json"> {
  sets?: string[];
  systems?: string[];
  split?: "dev" | "test";
}

const SYSTEMS: Record<ListRow["system"], string> = {
  exact: "Exact name, most popular first",
  trigrams: "Trigrams, at their best threshold",
  untrained: "No labels",
  trained: "Trained",
};

export function define(command: Command, context: Context): void {
  command
    .option("--data <folder>", "your copy of the sets (default: NOMEN_DATA)", once)
    .option("--out <folder>", "where finished runs are kept, to go on from (default: lists-runs)", once)
    .option("--sets <names>", "some of diseases, names and places, parted by commas (default: all)", names)
    .option("--systems <names>", "some of exact, trigrams, untrained and trained (default: all)", names)
    .addOption(new Option("--split <name>", "the split to score (default: test)").choices(["dev", "test"]))
    .option("--device <name>", "auto, cpu, cuda or webgpu (default: auto)")
    .option("--threads <n>", "cores to use (default: all)", wholeNumber(1))
    .option("--json", "print the results as JSON")
    .addHelpText(
      "after",
      `
The data folder is link-bench, or holds it. With no labels, each set is scored with weights that never saw it.

Example:
  nomen reproduce lists --data ~/data --sets diseases --systems trigrams,untrained`,
    )
    .action((flags) => reproduce(flags, context));
}

function tableOf(title: string, rows: readonly ListRow[], cellOf: (row: ListRow) => string): string {
  const sets = [...new Set(rows.map(({ set }) => set))];
  const lines = [...new Set(rows.map(({ system }) => system))].map((system) => [
    SYSTEMS[system],
    ...sets.map((set) =>
      rows
        .filter((row) => row.set === set && row.system === system)
        .map(cellOf)
        .join(""),
    ),
  ]);
  return lines.length > 0
    ? plainTable([title, ...sets.map((set) => set[0]!.toUpperCase() + set.slice(1))], lines)
    : "";
}

async function reproduce(flags: ListsFlags, { status, signal }: Context): Promise<void> {
  const { data = pathVariable("NOMEN_DATA"), out: work = "lists-runs", json, ...options } = flags;
  if (!data) {
    throw new InputError(
      "MISSING_DATA_SET",
      "name the folder of your own copy of the sets with --data or NOMEN_DATA",
    );
  }
  const rows = await reproduceLists({
    ...options,
    data,
    work,
    signal,
    onProgress: (progress) => showRunProgress(progress, status),
    onWarning: (message) => status.warn(message),
  });
  status.clear();
  if (json) return printJson({ rows });
  const ours = rows.filter(({ system }) => system === "untrained" || system === "trained");
  await print(
    tableOf("F1 at the default threshold", rows, ({ f1 }) => percent(f1)) +
      tableOf("Right, of links at 0.9 or more", ours, ({ sure: { right, links } }) =>
        links > 0 ? `${percent(right / links)} of ${links}` : "none",
      ),
  );
}
