// A run as a job for @nomen/queue, whose workers load this module.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathVariable } from "@nomen/io";
import type { RunOrder } from "./delegate.js";
import { makeOrderedRun } from "./make-ordered-run.js";

interface JobInput {
  order: RunOrder;
  /** The sender's folder of sets, for a worker that has none of its own. */
  data?: string;
}

interface JobContext {
  paths: { encoder?: string; wordVectors?: string; linker?: string };
  scratch: string;
  device?: string;
  threads?: number;
  onWarning(message: string): void;
}

export function toJob(
  label: string,
  order: RunOrder,
  { data, wordVectors }: { data?: string; wordVectors?: string },
) {
  return {
    kind: "experiment",
    label,
    input: { order, data: data && resolve(data) } satisfies JobInput,
    shared: { encoder: order.experiment === "mocl" ? order.run.settings.encoder : undefined, wordVectors },
    // A linker is small, and every run must start from the same.
    attached: { linker: order.experiment === "eurlex" ? order.run.from : undefined },
  };
}

export function runJob(
  { order, data: sent }: JobInput,
  { paths, scratch, ...machine }: JobContext,
): Promise<unknown> {
  if (order.experiment === "mocl" && paths.encoder) order.run.settings.encoder = paths.encoder;
  if (order.experiment === "eurlex" && paths.linker) order.run.from = paths.linker;
  const data = pathVariable("NOMEN_DATA") ?? (sent && existsSync(sent) ? sent : undefined);
  // The readers find public sets through it.
  if (data !== undefined) process.env.NOMEN_DATA = data;
  return makeOrderedRun(order, { ...machine, data, work: scratch, wordVectors: paths.wordVectors });
}
