// The entry point of a process that makes one run for a worker.
import { createHash } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { makeOrderedRun } from "@nomen/experiments/internal";
import { describeFailure } from "../failure.js";
import type { FromRunProcess, ToRunProcess } from "./run-handler.js";
import { unpackTask } from "./run-task.js";

const tell = (message: FromRunProcess): void => void process.send!(message);

async function makeRun({ task, scratch, ...machine }: ToRunProcess): Promise<unknown> {
  const { order, data, wordVectors } = await unpackTask(task, scratch);
  // The readers find public sets through it.
  if (data !== undefined) process.env.NOMEN_DATA = data;
  const sources = JSON.stringify([data, task.wordVectors]);
  const work = join(scratch, createHash("sha256").update(sources).digest("hex").slice(0, 16));
  await mkdir(work, { recursive: true });
  return makeOrderedRun(order, {
    ...machine,
    data,
    work,
    wordVectors,
    onWarning: (warning) => tell({ warning }),
  });
}

// Ctrl-C reaches the whole group. It is for the worker to hear, or the run would count as failed.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
process.on("disconnect", () => process.exit());
process.once("message", (message: ToRunProcess) =>
  makeRun(message).then(
    (result) => tell({ result }),
    (error: unknown) => tell({ failure: describeFailure(error) }),
  ),
);
