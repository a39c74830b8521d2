import type { MessagePort } from "node:worker_threads";
import type { Document, DownloadProgress, Mention } from "@nomen/core";
import type { PipelineOptions } from "./options.js";
import type { PackedError } from "./packed-error.js";

/** The options that can be copied to another thread. */
export type WorkerSettings = Omit<PipelineOptions, "onProgress" | "onWarning" | "signal">;

/** Each call has a port of its own, and closing that cancels it. */
export type ToWorker = { kind: "call"; port: MessagePort } | { kind: "close" };

export type FromWorker =
  | { kind: "progress"; progress: DownloadProgress }
  | { kind: "warning"; message: string }
  | { kind: "ready"; types: readonly string[] }
  | { kind: "failed"; error: PackedError };

/** `input` answers `hungry`, and has no document at the end. `taken` answers `result`, so that none pile up. */
export type ToCall = { kind: "input"; document?: Document } | { kind: "taken" };

export type FromCall =
  | { kind: "hungry" }
  | { kind: "result"; entities: Mention[] }
  | { kind: "done" }
  | { kind: "failed"; error: PackedError };
