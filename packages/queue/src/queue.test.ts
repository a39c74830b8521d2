import { once } from "node:events";
import { cpSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { InputError } from "@nomen/core";
import { buildKnowledgeBase } from "@nomen/knowledge";
import { Queue } from "bullmq";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../recognition/test/scratch.js";
import { PASSWORD, redisProgram, startRedis } from "../test/redis.js";
import type { AnnotationTask } from "./annotate/annotation-handler.js";
import { openDispatcher } from "./dispatcher.js";
import { annotateOnQueue, runWorker, withQueue } from "./index.js";
import type { Handler } from "./messages.js";
import { serveTasks } from "./run-worker.js";
import { findShared, shareFile } from "./shared-file.js";

const at = scratch();
const STORED_MODEL = fileURLToPath(new URL("../../recognition/test/stored/v1", import.meta.url));
/** Long enough to be a task of its own. */
const documentOf = (index: number) => ({ id: String(index), text: "a".repeat(3500) });

/** Resolves, once it is on the queue, to what stops it. Without `handle` it annotates for real. */
function startWorker(
  queue: string,
  handle?: Handler<AnnotationTask>["handle"],
  lease?: number,
): Promise<() => Promise<void>> {
  const life = new AbortController();
  return new Promise((resolve) => {
    const options = {
      queue,
      signal: life.signal,
      lease,
      device: "cpu",
      threads: 1,
      onProgress: () => resolve(stop),
    };
    const ended = handle
      ? serveTasks(options, { annotate: { handle, dispose: async () => {} } })
      : runWorker(options);
    function stop(): Promise<void> {
      life.abort();
      return ended;
    }
    onTestFinished(stop);
  });
}

async function dispatch(queue: string) {
  const warnings: string[] = [];
  const dispatcher = await openDispatcher({ queue, onWarning: (message) => warnings.push(message) });
  return { warnings, close: () => dispatcher.close(), run: () => dispatcher.run("annotate", "a task", {}) };
}

/** A handler that never ends its task unless it is cancelled. */
function stuck() {
  const signals: AbortSignal[] = [];
  async function handle(_task: unknown, signal: AbortSignal): Promise<void> {
    signals.push(signal);
    await once(signal, "abort");
    throw signal.reason;
  }
  return { handle, signals, started: () => expect.poll(() => signals).toHaveLength(1) };
}

describe.runIf(redisProgram)("on a real server", () => {
  test("a server that goes back to an old snapshot loses no document and repeats none", async () => {
    const redis = await startRedis();
    const handled: string[] = [];
    const handle = async ({ documents }: AnnotationTask) => {
      const count = handled.push(documents[0]!.id!);
      if (count === 3) await redis.client.save();
      if (count === 20) await redis.kill().then(redis.start);
      return documents.map(({ id }) => [{ type: id }]);
    };
    // The snapshot holds a task under way, which is freed when its lease runs out.
    await startWorker(redis.url, handle, 1);
    const failure = new Error("the source broke");
    async function* source() {
      for (let index = 0; index < 30; index++) {
        // The later ones are in no snapshot.
        if (index === 10) await expect.poll(() => new Set(handled).size).toBe(10);
        yield documentOf(index);
      }
      throw failure;
    }
    const results: unknown[] = [];
    const read = async (): Promise<void> => {
      for await (const { id, entities } of annotateOnQueue(source(), { queue: redis.url, model: "any/name" }))
        results.push([id, entities[0]!.type]);
    };
    await expect(read()).rejects.toBe(failure);
    expect(results).toEqual(Array.from({ length: 30 }, (_, index) => [String(index), String(index)]));
    expect(handled.length).toBeGreaterThan(30);
  });

  test("of 50,000 documents it reads only so many ahead, and an abort withdraws them", async () => {
    const redis = await startRedis();
    let read = 0;
    function* source() {
      while (read < 50_000) yield documentOf(read++);
    }
    const life = new AbortController();
    const onWarning = (message: string): void => life.abort(new Error(message));
    const results = annotateOnQueue(source(), {
      queue: redis.url,
      model: "any/name",
      signal: life.signal,
      onWarning,
    });
    await expect(results[Symbol.asyncIterator]().next()).rejects.toThrow("no worker is on the queue");
    expect(read).toBe(1000);
    expect(await redis.jobs()).toEqual([]);
  });

  test("a task fails only when every worker has failed it", async () => {
    const { url } = await startRedis();
    const { run, close, warnings } = await dispatch(url);
    const busy = stuck();
    const stopBusy = await startWorker(url, busy.handle);
    run().catch(() => {});
    await busy.started();
    await startWorker(url, () => Promise.reject(new InputError("STALE_COPY", "model: differs")));
    const result = run();
    await expect.poll(() => warnings).toEqual([expect.stringMatching(/differs; trying another$/)]);
    const stopGood = await startWorker(url, async () => "made");
    expect(await result).toBe("made");

    await Promise.all([stopGood(), stopBusy()]);
    const message = expect.stringMatching(/^worker \S+: model: differs$/);
    await expect(run()).rejects.toMatchObject({ name: "InputError", code: "STALE_COPY", message });
    await close();
  });

  test("the workers of another database are not waited for", async () => {
    const { url } = await startRedis();
    await startWorker(`${url}/1`, async () => "made");
    const { run, close, warnings } = await dispatch(`${url}/2`);
    const result = run().catch(({ code }) => code);
    await expect.poll(() => warnings).toEqual([expect.stringContaining("no worker is on the queue")]);
    await startWorker(`${url}/2`, () => Promise.reject(new InputError("STALE_COPY", "model: differs")));
    expect(await result).toBe("STALE_COPY");
    await close();
  });

  test("a worker that stops hands its task back, and a dispatcher that ends stops its own", async () => {
    const redis = await startRedis();
    const { run, close } = await dispatch(redis.url);
    const [first, second] = [stuck(), stuck()];
    const stopFirst = await startWorker(redis.url, first.handle);
    const result = run().catch(({ code }) => code);
    await first.started();
    await stopFirst();
    expect(await redis.client.llen("nomen:tasks:active")).toBe(0);
    await startWorker(redis.url, second.handle);
    await second.started();
    await close();
    expect(await result).toBe("DISPOSED");
    await expect.poll(redis.jobs).toEqual([]);
    expect(second.signals[0]!.aborted).toBe(true);
  });

  test("a stored task of version 1 is done; a newer one is refused, and an orphan is dropped", async () => {
    const redis = await startRedis();
    const { task, result } = JSON.parse(
      readFileSync(new URL("../test/stored/v1.json", import.meta.url), "utf8"),
    );
    task.input.settings.files.model.absolute = STORED_MODEL;
    const queue = new Queue("tasks", { connection: redis.client, prefix: "nomen" });
    await redis.client.set(`nomen:owner:${task.owner}`, "waiting");
    for (const [index, data] of [{ ...task, owner: "gone" }, task, { ...task, version: 2 }].entries())
      await queue.add("annotate", data, { jobId: `${data.owner}_${index}` });
    await startWorker(redis.url);
    const outcomes = async () =>
      (await queue.getJobs("completed", 0, -1, true)).map((job) => job.returnvalue);
    await expect.poll(outcomes).toMatchObject([{ result }, { failure: { code: "UNKNOWN_TASK" } }]);

    await redis.client.del(`nomen:owner:${task.owner}`);
    const { close } = await dispatch(redis.url);
    await expect.poll(redis.jobs).toEqual([]);
    await close();
  });

  test("meta comes out again, and a knowledge base that changes under a worker is not answered from", async () => {
    const { url } = await startRedis();
    const kb = at("things.kb");
    await buildKnowledgeBase(kb, [{ id: "river/nile", title: "Nile" }]);
    await startWorker(url);
    const document = { text: "we saw the nile", meta: { ticket: 7, opened: new Date(0) } };
    const results: unknown[] = [];
    async function* source() {
      yield document;
      await expect.poll(() => results).toHaveLength(1);
      await buildKnowledgeBase(kb, [{ id: "band/nile", title: "Nile" }]);
      yield document;
    }
    const read = async (documents) => {
      for await (const result of annotateOnQueue(documents, { queue: url, model: STORED_MODEL, kb }))
        results.push([result.meta, result.entities[0].link.id]);
    };
    await expect(read(source())).rejects.toMatchObject({ code: "STALE_COPY" });
    await read([document]);
    expect(results).toEqual([
      [document.meta, "river/nile"],
      [document.meta, "band/nile"],
    ]);
  });

  test("a job finds what its own sender's jobs left behind, and never what another's did", async () => {
    const { url: queue } = await startRedis();
    const module = `${at()}.mjs`;
    writeFileSync(
      module,
      `import { appendFileSync, readFileSync } from "node:fs";
      export function runJob(input, { scratch }) {
        appendFileSync(scratch + "/seen", input);
        return readFileSync(scratch + "/seen", "utf8");
      }`,
    );
    const life = new AbortController();
    const worker = runWorker({ queue, signal: life.signal, jobs: { note: pathToFileURL(module).href } });
    onTestFinished(() => {
      life.abort();
      return worker;
    });
    const sendAll = (inputs: string[]) =>
      withQueue({ queue }, (send) =>
        Promise.all(inputs.map((input) => send({ kind: "note", label: input, input }))),
      );
    expect([await sendAll(["a", "b"]), await sendAll(["c"])]).toEqual([["a", "ab"], ["c"]]);
  });

  test("a user that is denied CLIENT LIST and INFO has tasks done, and knows when all workers have failed", async () => {
    const { client, address } = await startRedis();
    await client.acl("SETUSER", "app", "on", ">secret", "~nomen:*", "+@all", "-@dangerous", "-client");
    const url = `redis://app:secret@${address}`;
    const { run, close, warnings } = await dispatch(url);
    const result = run();
    await expect.poll(() => warnings).toEqual([expect.stringContaining("no worker is on the queue")]);
    const stop = await startWorker(url, async () => "made");
    expect(await result).toBe("made");
    await stop();
    await startWorker(url, () => Promise.reject(new InputError("STALE_COPY", "model: differs")));
    await expect(run()).rejects.toMatchObject({ code: "STALE_COPY" });
    await close();
  });

  test("a task that expired while its sender slept is sent again", async () => {
    const redis = await startRedis();
    const { run, close } = await dispatch(redis.url);
    const result = run();
    await expect.poll(redis.jobs).toHaveLength(1);
    const [expired] = await redis.jobs();
    await redis.client.del(expired!);
    vi.setSystemTime(Date.now() + 7_200_000);
    onTestFinished(() => void vi.useRealTimers());
    await expect.poll(redis.jobs).toHaveLength(1);
    vi.useRealTimers();
    await startWorker(redis.url, async () => "made");
    expect(await result).toBe("made");
    await close();
  });

  test("a checkpoint spares the documents that are done, unless they or the options have changed", async () => {
    const { url } = await startRedis();
    const checkpoint = at();
    let handled: string[] = [];
    await startWorker(url, async ({ documents }) => {
      handled.push(...documents.map(({ id }) => id!));
      return documents.map(({ id }) => [{ type: id }]);
    });
    const warnings: string[] = [];
    async function handledFor(numbers: number[], model = "any/name"): Promise<string> {
      handled = [];
      const documents = numbers.map((number) => ({ ...documentOf(number), text: "a".repeat(1200) }));
      const options = { queue: url, model, checkpoint, onWarning: (message) => warnings.push(message) };
      const types: number[] = [];
      for await (const { entities } of annotateOnQueue(documents, options))
        types.push(Number(entities[0]!.type));
      expect(types).toEqual(numbers);
      return handled.join("");
    }
    expect(await handledFor([0, 1, 2, 3, 4])).toBe("01234");
    truncateSync(checkpoint, statSync(checkpoint).size - 1);
    expect(await handledFor([0, 1, 2, 3, 4, 5, 6])).toBe("456");
    expect(await handledFor([0, 1, 2, 3, 4, 5, 6])).toBe("");
    expect(warnings).toEqual([]);
    expect(await handledFor([0, 9, 2])).toBe("92");
    expect(await handledFor([0, 9, 2])).toBe("");
    expect(await handledFor([0, 9], "other/name")).toBe("09");
    expect(warnings).toEqual([
      expect.stringContaining("document 2"),
      expect.stringContaining("other options"),
    ]);

    writeFileSync(checkpoint, "my notes\n");
    await expect(handledFor([0])).rejects.toThrow("is not a checkpoint");
    expect(readFileSync(checkpoint, "utf8")).toBe("my notes\n");
  });

  test("a stored checkpoint of version 1 is resumed from", async () => {
    const { url } = await startRedis();
    const checkpoint = at();
    cpSync(new URL("../test/stored/v1.checkpoint", import.meta.url), checkpoint);
    const results = annotateOnQueue(["we saw the nile"], { queue: url, model: "any/name", checkpoint });
    const found: unknown[] = [];
    for await (const { entities } of results) found.push(entities);
    expect(found).toEqual([[{ start: 11, end: 15, text: "nile", type: "river" }]]);
  });

  test("no error holds the password", async () => {
    const { url, address, kill } = await startRedis();
    const errorOf = async (queue: string, password?: string): Promise<string> =>
      inspect(await openDispatcher({ queue, password }).catch((error) => error), { depth: 9 });
    await (await openDispatcher({ queue: `redis://${address}`, password: PASSWORD })).close();
    const errors = [
      await errorOf(`redis://${address}`),
      await errorOf(`redis://:hunter3@${address}`),
      await errorOf(`redis://:${PASSWORD}@${address}`),
      await errorOf(`${url}/99`),
      await kill().then(() => errorOf(url)),
    ];
    const causes = [
      "needs a password",
      "needs another password",
      "percent-encode",
      "DB index",
      "ECONNREFUSED",
    ];
    expect(errors).toEqual(causes.map((cause) => expect.stringContaining(cause)));
    expect(errors.join()).not.toContain("hunter");
  });
});

test("a worker takes a copy of a model only if it is the same", async () => {
  const folder = at();
  cpSync(STORED_MODEL, folder, { recursive: true });
  const shared = { ...(await shareFile(STORED_MODEL)), path: folder, absolute: at("absent") };
  writeFileSync(join(folder, "report.html"), "");
  expect(await findShared(shared)).toBe(folder);
  writeFileSync(join(folder, "model.safetensors"), "other");
  await expect(findShared(shared)).rejects.toMatchObject({ code: "STALE_COPY", file: folder });
  await expect(findShared({ ...shared, path: at("absent") })).rejects.toThrow("is not on this machine");
});

test("a copy of a model differs if its span encoder does", async () => {
  const folder = at();
  cpSync(`${STORED_MODEL}-modular`, folder, { recursive: true });
  const shared = await shareFile(folder);
  writeFileSync(join(folder, "spans/model.safetensors"), "other");
  await expect(findShared(shared)).rejects.toMatchObject({ code: "STALE_COPY" });
});

test("code is refused, and not dropped on the way to the workers", async () => {
  const results = annotateOnQueue([], { queue: "redis://127.0.0.1", model: "any/name", tagger: () => {} });
  await expect(results[Symbol.asyncIterator]().next()).rejects.toThrow("tagger is code");
});
