import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { NomenError } from "@nomen/core";
import { type Failure, toError } from "../failure.js";
import type { Handler } from "../messages.js";
import type { RunTask } from "./run-task.js";

export interface ToRunProcess {
  task: RunTask;
  /** Holds the knowledge bases that a worker builds for its first run, and reads in the rest. */
  scratch: string;
  device?: string;
  threads?: number;
}

export type FromRunProcess = { warning: string } | { result: unknown } | { failure: Failure };

interface RunHandlerOptions extends Pick<ToRunProcess, "device" | "threads"> {
  onStart?: (name: string) => void;
  onWarning?: (message: string) => void;
}

// The same path from src and from dist.
const PROCESS_URL = new URL("../../dist/runs/run-process.js", import.meta.url);

/** Each run has a process of its own, so the worker renews its lease during a long step, and outlives a crash. */
export function createRunHandler({ onStart, onWarning, ...machine }: RunHandlerOptions): Handler<RunTask> {
  let scratch: string | undefined;
  return {
    async handle(task, signal, name) {
      onStart?.(name);
      scratch ??= await mkdtemp(join(tmpdir(), "nomen-worker-"));
      const child = fork(PROCESS_URL, { signal, killSignal: "SIGKILL", execArgv: [] });
      let last: Exclude<FromRunProcess, { warning: string }> | undefined;
      child.on("message", (message: FromRunProcess) => {
        if ("warning" in message) return onWarning?.(message.warning);
        last = message;
        child.kill("SIGKILL");
      });
      child.send({ task, scratch, ...machine } satisfies ToRunProcess, () => {});
      const [code, killer] = await once(child, "close");
      if (!last) throw new NomenError("RUN_CRASHED", `${name} ended with ${killer ?? `exit code ${code}`}`);
      if ("failure" in last) throw toError(last.failure);
      return last.result;
    },
    async dispose() {
      if (scratch) await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
