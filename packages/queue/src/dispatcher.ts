import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { NomenError } from "@nomen/core";
import { type Job, Queue } from "bullmq";
import { type Connection, type ConnectOptions, connect, waitBriefly } from "./connect.js";
import { countWorkers, keepKeys } from "./expiry.js";
import {
  type Outcome,
  type OwnerState,
  ownerKey,
  PREFIX,
  QUEUE,
  type Task,
  toError,
  VERSION,
} from "./messages.js";

const POLL_MS = 100;
const AUDIT_MS = 2000;
const RENEWAL_MS = 60_000;
const OWNER_SECONDS = 30;
/** Long enough for a worker that is in the middle of a task to see it. */
const ENDED_SECONDS = 3600;
const MOST_FAILED_WORKERS = 3;

interface Pending {
  task: Task;
  failedOn: Set<string>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export async function openDispatcher(options: ConnectOptions): Promise<Dispatcher> {
  return new Dispatcher(await connect(options), options);
}

/**
 * Hands tasks to workers. It keeps each one until it has the result, and trusts the server with nothing: a task
 * that the server forgets is sent again, and a result that comes twice is taken once.
 */
export class Dispatcher {
  readonly #connection: Connection;
  readonly #onWarning: ConnectOptions["onWarning"];
  readonly #queue: Queue<Task, Outcome>;
  readonly #owner = randomUUID();
  readonly #life = new AbortController();
  readonly #detach: () => void;
  /** By job id. */
  readonly #sent = new Map<string, Pending>();
  readonly #unsent: Pending[] = [];
  readonly #warned = new Set<string>();
  #jobs = 0;
  #auditsAlone = 0;
  #renewed = Date.now();

  constructor(connection: Connection, { signal, onWarning }: ConnectOptions) {
    this.#connection = connection;
    this.#onWarning = onWarning;
    // Events would keep a second copy of every result.
    const streams = { events: { maxLen: 1 } };
    const { redis, skipVersionCheck } = connection;
    this.#queue = new Queue(QUEUE, { connection: redis, prefix: PREFIX, streams, skipVersionCheck });
    this.#queue.on("error", () => {});
    const abort = (): void => this.#end(signal!.reason);
    signal?.addEventListener("abort", abort);
    this.#detach = () => signal?.removeEventListener("abort", abort);
    if (signal?.aborted) abort();
    this.#keepUp().catch((error: unknown) => {
      const message = `the queue at ${connection.name} failed: ${connection.explain(error)}`;
      this.#end(new NomenError("QUEUE_FAILED", message));
    });
  }

  run<Result>(kind: string, label: string, input: unknown): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#life.signal.throwIfAborted();
      const task = { version: VERSION, owner: this.#owner, kind, label, input };
      this.#unsent.push({ task, failedOn: new Set(), resolve, reject });
    });
  }

  /** Withdraws the tasks that are left, and stops those under way. */
  async close(): Promise<void> {
    this.#detach();
    this.#end(new NomenError("DISPOSED", "the queue has been closed"));
    const withdrawn = [...this.#sent.keys()].map((id) => this.#queue.remove(id));
    const ended = Promise.all([this.#announce("ended", ENDED_SECONDS), ...withdrawn]);
    await waitBriefly(ended.then(() => keepKeys(this.#connection.redis)));
    this.#connection.redis.disconnect();
  }

  #end(reason: unknown): void {
    this.#life.abort(reason);
    for (const { reject } of [...this.#sent.values(), ...this.#unsent.splice(0)]) reject(reason);
  }

  /** One step at a time, so that an audit never takes a job that is on its way for a lost one. */
  async #keepUp(): Promise<void> {
    const { signal } = this.#life;
    let audited = -Infinity;
    while (!signal.aborted) {
      if (performance.now() - audited > AUDIT_MS) {
        await this.#audit();
        audited = performance.now();
      }
      await Promise.all(this.#unsent.splice(0).map((pending) => this.#send(pending)));
      const finished = await this.#queue.getRanges(["completed", "failed"], 0, -1);
      const own = finished.filter((id) => id.startsWith(this.#owner));
      await Promise.all(own.map((id) => this.#collect(id)));
      await setTimeout(POLL_MS, undefined, { signal });
    }
  }

  /** A task that is sent again goes to the front, since later results may be waiting for it. */
  async #send(pending: Pending, isAgain = false): Promise<void> {
    if (this.#life.signal.aborted) return pending.reject(this.#life.signal.reason);
    const jobId = `${this.#owner}_${this.#jobs++}`;
    this.#sent.set(jobId, pending);
    await this.#queue.add(pending.task.kind, pending.task, { jobId, lifo: isAgain });
    await keepKeys(this.#connection.redis, [jobId]);
  }

  async #collect(id: string): Promise<void> {
    const job = await this.#queue.getJob(id);
    const pending = this.#sent.get(id);
    // A server that restarted meanwhile may have gone back to before the job's end.
    if (!job?.finishedOn) return;
    if (pending && !(await this.#settle(pending, job))) await this.#send(pending, true);
    this.#sent.delete(id);
    await this.#queue.remove(id);
  }

  /** False if the task is to be offered again. */
  async #settle({ task, failedOn, resolve, reject }: Pending, job: Job<Task, Outcome>): Promise<boolean> {
    const outcome: Outcome | null = job.returnvalue;
    if (!outcome) {
      const reason = `it has outlived several workers, which may lack the memory for it (${job.failedReason})`;
      reject(new NomenError("TASK_FAILED", `${task.label}: ${reason}`));
    } else if (outcome.kind === "done") {
      resolve(outcome.result);
    } else if (outcome.kind === "returned") {
      return false;
    } else {
      const { worker, failure } = outcome;
      // One badly set-up machine must not end days of work.
      if (
        failedOn.add(worker).size < Math.min(MOST_FAILED_WORKERS, await countWorkers(this.#connection.redis))
      ) {
        if (!this.#warned.has(worker))
          this.#onWarning?.(`worker ${worker}: ${failure.message}; trying another`);
        this.#warned.add(worker);
        return false;
      }
      reject(toError({ ...failure, message: `worker ${worker}: ${failure.message}` }));
    }
    return true;
  }

  async #audit(): Promise<void> {
    await this.#announce("waiting", OWNER_SECONDS);
    const held = new Set(await this.#queue.getRanges(["wait", "active", "completed", "failed"], 0, -1));
    // After a long sleep a job may have expired, and its id be listed still.
    const isDue = Math.abs(Date.now() - this.#renewed) > RENEWAL_MS;
    if (isDue) this.#renewed = Date.now();
    for (const id of await keepKeys(this.#connection.redis, isDue ? [...this.#sent.keys()] : [])) {
      held.delete(id);
      await this.#queue.remove(id);
    }
    const lost = [...this.#sent].filter(([id]) => !held.has(id));
    for (const [id] of lost) this.#sent.delete(id);
    await Promise.all(lost.reverse().map(([, pending]) => this.#send(pending, true)));
    await this.#removeOrphans();

    const isAlone = this.#sent.size > 0 && (await countWorkers(this.#connection.redis)) === 0;
    this.#auditsAlone = isAlone ? this.#auditsAlone + 1 : 0;
    if (this.#auditsAlone === 2)
      this.#onWarning?.(`no worker is on the queue at ${this.#connection.name}; waiting for nomen worker`);
  }

  /** Results whose dispatcher was killed would otherwise stay on the server until they expire, texts and all. */
  async #removeOrphans(): Promise<void> {
    const finished = await this.#queue.getRanges(["completed", "failed"], 0, -1);
    const others = finished.filter((id) => !id.startsWith(this.#owner));
    await Promise.all(
      others.map(async (id) => {
        const state = await this.#connection.redis.get(ownerKey(id.split("_")[0]!));
        if (state !== "waiting") await this.#queue.remove(id);
      }),
    );
  }

  async #announce(state: OwnerState, seconds: number): Promise<void> {
    await this.#connection.redis.set(ownerKey(this.#owner), state, "EX", seconds);
  }
}
