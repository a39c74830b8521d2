import type { ReadOptions } from "@nomen/datasets";
import type { StatusLine } from "./status-line.js";

/** What every command is given beside its flags. */
export interface Context {
  status: StatusLine;
  signal: AbortSignal;
}

export function readOptions({ status, signal }: Context, format: ReadOptions["format"]): ReadOptions {
  return {
    format,
    signal,
    onWarning: (message) => status.warn(message),
    onProgress: (progress) => status.download(progress),
  };
}
