import type { MessagePort } from "node:worker_threads";
import type { Document, DownloadProgress, Mention } from "@nomen/core";
import type { PipelineOptions } from "./options.js";
import type { PackedError } from "./packed-error.js";

export interface WorkerData {
  /** The options that can be copied to another thread. */
  settings: Omit<PipelineOptions, "onProgress" | "onWarning" | "signal">;
  /** One shared number, which the worker sets as it ends. */
  ended: Int32Array;
}

/** `link` takes the documents' own mentions, where `annotate` finds them. */
export type Job = "annotate" | "link";

/** Each call has a port of its own, and closing that cancels it. `close` tidies up, and `halt` does not. */
export type ToWorker = { kind: "call"; job: Job; port: MessagePort } | { kind: "close" } | { kind: "halt" };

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
