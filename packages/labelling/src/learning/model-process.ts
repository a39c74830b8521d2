import { type ChildProcess, fork } from "node:child_process";
import { type Document, type Mention, NomenError } from "@nomen/core";
import type { LearnerView } from "../views.js";
import type { Call, Job, Reply } from "./model-messages.js";

// The same path from src and from dist.
const MAIN = new URL("../../dist/learning/model-main.js", import.meta.url);

/**
 * One model in a process of its own. Training then never holds up an answer, a model that runs out of memory takes
 * nothing with it, and one that is replaced gives all its memory back.
 */
export class ModelProcess {
  /** Settles once the model is loaded or trained. */
  readonly ready: Promise<unknown>;
  /** What it is doing until then. */
  task: NonNullable<LearnerView["task"]>;
  readonly #child: ChildProcess;
  readonly #ended: Promise<void>;
  readonly #pending = new Map<number, { resolve(found: Mention[][]): void; reject(error: Error): void }>();
  #lastId = 0;
  #failure: Error | undefined;

  constructor(job: Job) {
    this.task = { name: job.kind === "round" ? "training" : "loading" };
    this.#child = fork(MAIN, { execArgv: [], stdio: ["ignore", "ignore", "ignore", "ipc"] });
    this.#child.on("message", (reply: Reply) => {
      if ("task" in reply) this.task = reply.task;
      else if ("found" in reply) this.#pending.get(reply.id)?.resolve(reply.found);
      else this.#pending.get(reply.id)?.reject(new NomenError("WORKER_FAILED", reply.failure));
    });
    this.#ended = new Promise<string>((resolve) => {
      this.#child.on("error", ({ message }) => resolve(message));
      this.#child.once("exit", (code, signal) => resolve(signal ?? `exit code ${code}`));
    }).then((cause) => {
      this.#failure = new NomenError("WORKER_FAILED", `the model's process has ended (${cause})`);
      for (const { reject } of this.#pending.values()) reject(this.#failure);
    });
    this.ready = this.#call({ id: ++this.#lastId, job });
  }

  predict(documents: readonly Document[]): Promise<Mention[][]> {
    return this.#call({ id: ++this.#lastId, documents });
  }

  /** A model's folder is replaced whole or not at all, so there is nothing to wait for. */
  close(): Promise<void> {
    this.#child.kill("SIGKILL");
    return this.#ended;
  }

  async #call(call: Call): Promise<Mention[][]> {
    if (this.#failure) throw this.#failure;
    return new Promise<Mention[][]>((resolve, reject) => {
      this.#pending.set(call.id, { resolve, reject });
      this.#child.send(call, () => {});
    }).finally(() => this.#pending.delete(call.id));
  }
}
