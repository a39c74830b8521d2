import { runWorker, type WorkerOptions } from "@nomen/queue";
import type { Context } from "../context.js";
import { queueOptions } from "../queue-options.js";

type WorkerFlags = Pick<WorkerOptions, "queue" | "lease" | "device" | "threads">;

export function worker(flags: WorkerFlags, context: Context): Promise<void> {
  const { status } = context;
  return runWorker({
    ...flags,
    ...queueOptions(flags.queue, context),
    onProgress(progress) {
      if (progress.kind === "download") status.download(progress);
      else if (progress.kind === "loading") status.say(`Loading ${progress.model}.`);
      else if (progress.kind === "run") status.say(`Making the run ${progress.name}.`);
      else status.say(`Worker ${progress.worker} is on ${progress.queue}. Ctrl-C stops it.`);
    },
  });
}
