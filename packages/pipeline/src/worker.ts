// The worker thread's entry point.
import { parentPort, workerData } from "node:worker_threads";
import { type Annotator, openAnnotator } from "./annotator.js";
import type { FromWorker, ToWorker, WorkerData } from "./messages.js";
import { packError } from "./packed-error.js";
import { serveCall } from "./serve-call.js";

const { settings, ended } = workerData as WorkerData;
process.on("exit", () => {
  Atomics.store(ended, 0, 1);
  Atomics.notify(ended, 0);
});

const parent = parentPort!;
const tell = (message: FromWorker): void => parent.postMessage(message);
const closing = new AbortController();
const calls = new Set<Promise<void>>();

const opening = openAnnotator({
  ...settings,
  signal: closing.signal,
  onProgress: (progress) => tell({ kind: "progress", progress }),
  onWarning: (message) => tell({ kind: "warning", message }),
}).then(
  (annotator) => {
    tell({ kind: "ready", types: annotator.types });
    return annotator;
  },
  (error) => void tell({ kind: "failed", error: packError(error) }),
);

parent.on("message", async (message: ToWorker) => {
  if (message.kind === "halt") process.exit();
  if (message.kind === "close") closing.abort();
  const annotator: Annotator | undefined = await opening;
  if (message.kind === "call") {
    const call = serveCall(annotator!, message.job, message.port).finally(() => calls.delete(call));
    calls.add(call);
    return;
  }
  // The thread ends itself, since ending it from outside could cut a native call short.
  await Promise.all(calls);
  annotator?.dispose();
  process.exit();
});
