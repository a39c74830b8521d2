import type { Delegate, ReproduceProgress } from "@nomen/experiments/internal";
import { pathVariable } from "@nomen/io";
import type { Command } from "commander";
import type { Context } from "../../context.js";
import { queueOption, queueOptions } from "../../options/queue.js";
import { once, wholeNumber } from "../../options/values.js";
import { showLinkerProgress } from "../../terminal/progress.js";
import type { StatusLine } from "../../terminal/status-line.js";

export interface ReproduceFlags {
  data?: string;
  out?: string;
  reuseStale?: boolean;
  seeds?: number;
  wordVectors?: string;
  device?: string;
  threads?: number;
  queue?: string;
  json?: boolean;
}

export function names(text: string, previous: string[] = []): string[] {
  return [...new Set([...previous, ...text.split(",").map((name) => name.trim())])];
}

export function addExperimentOptions(command: Command): Command {
  return command
    .option("--data <folder>", "your copy of the sets (default: NOMEN_DATA)", once)
    .option(
      "--out <folder>",
      `where finished runs are kept, to go on from (default: ${command.name()}-runs)`,
      once,
    )
    .option("--reuse-stale", "take kept runs even if other data or another version of Nomen made them")
    .option("--seeds <n>", "runs to average (default: 3)", wholeNumber(1))
    .option("--device <name>", "auto, cpu, cuda or webgpu (default: auto)")
    .option("--threads <n>", "cores to use (default: all)", wholeNumber(1))
    .addOption(queueOption("have the runs made by the workers on this Redis or Valkey server"))
    .option("--json", "print the results as JSON");
}

export function addLinkingExperimentOptions(command: Command): Command {
  return addExperimentOptions(command).option(
    "--word-vectors <name|path>",
    "(default: google-bert/bert-base-uncased)",
    once,
  );
}

export async function hereOrOnQueue<Result>(
  { queue, data = pathVariable("NOMEN_DATA"), wordVectors }: ReproduceFlags,
  context: Context,
  experiment: (delegate?: Delegate) => Promise<Result>,
): Promise<Result> {
  if (queue === undefined) return experiment();
  const { withQueue } = await import("@nomen/queue");
  const { toJob } = await import("@nomen/experiments/job");
  return withQueue(queueOptions(queue, context), (send) =>
    experiment(async (name, order) => {
      const result = (await send(toJob(name, order, { data, wordVectors }))) as never;
      context.status.say(`== ${name}: made by a worker`);
      return result;
    }),
  );
}

export function showRunProgress(progress: ReproduceProgress, status: StatusLine): void {
  if (progress.kind === "run") {
    const { name, isKept, setAside } = progress;
    if (setAside)
      status.say(`${name} was made from other data or by another version, and moves to ${setAside}`);
    status.say(`== ${name}${isKept ? ": kept from an earlier run" : ""}`);
  } else if (progress.kind === "embedding")
    status.advance("embedding", progress.entities, progress.totalEntities);
  else showLinkerProgress(progress, status);
}
