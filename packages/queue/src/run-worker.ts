import { once } from "node:events";
import { hostname } from "node:os";
import { type DownloadProgress, InputError, NomenError } from "@nomen/core";
import { Worker } from "bullmq";
import { createAnnotationHandler } from "./annotate/annotation-handler.js";
import { type ConnectOptions, connect, waitBriefly } from "./connect.js";
import { announceWorker, keepKeys } from "./expiry.js";
import { createJobHandler } from "./jobs/job-handler.js";
import {
  describeFailure,
  type Handler,
  type Outcome,
  ownerKey,
  PREFIX,
  QUEUE,
  type Task,
  VERSION,
} from "./messages.js";

export type WorkerProgress =
  | { kind: "ready"; queue: string; worker: string }
  | { kind: "loading"; model: string }
  | { kind: "run"; name: string }
  | DownloadProgress;

export interface WorkerOptions extends ConnectOptions {
  /** Aborting it hands back the task under way, and ends the worker. */
  signal: AbortSignal;
  device?: string;
  threads?: number;
  /** The seconds of silence after which its task goes to another worker. The default is 30. */
  lease?: number;
  /** For each kind of job that it does, the URL of a module that exports `runJob(input, context)`. */
  jobs?: Record<string, string>;
  onProgress?: (progress: WorkerProgress) => void;
}

/** After a failure, so that another worker gets the chance. */
const REST_MS = 2000;
const OWNER_CHECK_MS = 2000;
const MOST_LOST_WORKERS = 5;

let workers = 0;

/** Does the tasks of `annotateOnQueue` and the jobs of `withQueue`, one at a time, until its signal aborts. */
export function runWorker(options: WorkerOptions): Promise<void> {
  const { device, threads, jobs = {}, onProgress, onWarning } = options;
  const shared = { device, threads, onWarning };
  const onStart = (name: string): void => onProgress?.({ kind: "run", name });
  return serveTasks(options, {
    annotate: createAnnotationHandler({ ...shared, onProgress }, (model) =>
      onProgress?.({ kind: "loading", model }),
    ),
    ...Object.fromEntries(
      Object.entries(jobs).map(([kind, module]) => [kind, createJobHandler(module, { ...shared, onStart })]),
    ),
  });
}

/** @param byKind - The handler of each kind of task. */
export async function serveTasks(options: WorkerOptions, byKind: Record<string, Handler>): Promise<void> {
  const { signal, lease = 30, onProgress, onWarning } = options;
  if (!(lease >= 1 && lease <= 86_400))
    throw new InputError("BAD_SETTING", "lease must be a number of seconds from 1 to 86400");
  const handlers = new Map(Object.entries(byKind));
  const { redis, skipVersionCheck, name: queue, explain } = await connect(options);
  const name = `${hostname()}-${process.pid}${workers++ === 0 ? "" : `-${workers}`}`;
  let rest: NodeJS.Timeout | undefined;
  let isBusy = false;
  const presence = announceWorker(redis, lease);
  await waitBriefly(presence.announced);

  async function perform(
    { version, owner, kind, label, input }: Task,
    id: string,
    cancelled: AbortSignal,
  ): Promise<Outcome> {
    const watch = setInterval(async () => {
      // A key that has only expired may be a laptop asleep, and is no reason to drop hours of training.
      if ((await redis.get(ownerKey(owner)).catch(() => {})) === "ended") worker.cancelAllJobs();
      await keepKeys(redis, [id]).catch(() => {});
    }, OWNER_CHECK_MS).unref();
    try {
      if ((await redis.get(ownerKey(owner))) !== "waiting" || signal.aborted) return { kind: "returned" };
      const handler = version === VERSION ? handlers.get(kind) : undefined;
      if (!handler) {
        const message = `cannot do a task of kind ${kind}, version ${version}; run this release's nomen worker`;
        throw new NomenError("UNKNOWN_TASK", message);
      }
      return { kind: "done", result: await handler.handle(input as never, cancelled, { label, owner }) };
    } catch (error) {
      if (cancelled.aborted) return { kind: "returned" };
      const failure = describeFailure(error);
      onWarning?.(failure.message);
      await worker.pause(true);
      rest = setTimeout(() => void worker.resume(), REST_MS);
      return { kind: "failed", worker: name, failure };
    } finally {
      clearInterval(watch);
    }
  }

  const worker: Worker<Task, Outcome> = new Worker(
    QUEUE,
    (job, _token, cancelled) => perform(job.data, job.id!, cancelled!),
    {
      connection: redis,
      prefix: PREFIX,
      name,
      skipVersionCheck,
      lockDuration: 1000 * lease,
      stalledInterval: 500 * lease,
      maxStalledCount: MOST_LOST_WORKERS,
      runRetryDelay: REST_MS,
    },
  );
  worker.on("active", () => {
    isBusy = true;
  });
  worker.on("completed", (job, outcome) => {
    isBusy = false;
    // Its dispatcher, if it has one still, sees that it is gone.
    if (outcome.kind === "returned") job.remove().catch(() => {});
    keepKeys(redis, [job.id!]).catch(() => {});
  });
  // The task is another worker's by now.
  worker.on("lockRenewalFailed", () => worker.cancelAllJobs());
  worker.on("error", (error) => {
    // Lost connections have their own warning, and a lost task is sent again.
    if (/^(OOM|READONLY|MISCONF|NOPERM|WRONGPASS|NOAUTH)\b|Redis version/.test(error.message))
      onWarning?.(`the queue at ${queue} refuses: ${explain(error)}`);
  });
  worker.once("ready", () => onProgress?.({ kind: "ready", queue, worker: name }));

  if (!signal.aborted) await once(signal, "abort");
  clearTimeout(rest);
  await worker.pause(true);
  worker.cancelAllJobs();
  if (isBusy) await waitBriefly(once(worker, "completed"));
  await waitBriefly(Promise.all([worker.close(true), presence.leave()]));
  redis.disconnect();
  for (const handler of handlers.values()) await handler.dispose();
}
