export { annotateOnQueue, type QueueOptions } from "./annotate-on-queue.js";
export { runWorker, type WorkerOptions, type WorkerProgress } from "./run-worker.js";
