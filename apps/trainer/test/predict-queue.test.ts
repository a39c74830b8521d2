import { existsSync, readFileSync } from "node:fs";
import { buildKnowledgeBase } from "@nomen/knowledge";
import { expect, test } from "vitest";
import { PASSWORD, redisProgram, startRedis } from "../../../packages/queue/test/redis.js";
import { corpus } from "../../../packages/recognition/test/corpus.js";
import { createWorkplace, fromLines, toLines } from "./command.js";

const { at, write, start, run } = await createWorkplace();
await buildKnowledgeBase(at("things.kb"), [{ id: "river/nile", title: "Nile" }]);
const MODELS = "--model model --kb things.kb";
const HERE = "--device cpu --threads 1";
const PATIENT = { timeout: 60_000, interval: 20 };

test.runIf(redisProgram)(
  "with one of two workers killed, and then the server, every document comes out once, in order",
  async () => {
    const redis = await startRedis();
    const workers = [0, 1].map(() => start(`worker --queue ${redis.url} --lease 2 ${HERE}`));
    // The blanks cost the model nothing, and make each three documents a task.
    const documents = corpus(90, { seed: 3 }).map(({ text }, id) => ({
      id: `${id}`,
      text: text.padEnd(1200),
    }));
    const predict = start(`predict ${MODELS} --queue redis://${redis.address}`, {
      NOMEN_QUEUE_PASSWORD: PASSWORD,
    });
    await Promise.all(workers.map(({ until }) => until("stderr", "Ctrl-C stops it")));

    // A worker that says it is loading has a task in hand, and nothing after that can come out until another does it.
    predict.child.stdin.write(toLines(documents.slice(0, 30)));
    await workers[0]!.until("stderr", "Loading");
    workers[0]!.child.kill("SIGKILL");
    await predict.until("stdout", '"id":"29"');

    // The server dies with tasks waiting, and comes back empty.
    workers[1]!.child.kill("SIGSTOP");
    predict.child.stdin.write(toLines(documents.slice(30, 60)));
    await expect.poll(async () => (await redis.jobs()).length, PATIENT).toBeGreaterThan(5);
    await redis.kill();
    workers[1]!.child.kill("SIGCONT");
    await predict.until("stderr", "lost the queue");
    predict.child.stdin.end(toLines(documents.slice(60)));
    await redis.start();

    const { code, stdout, stderr } = await predict.ended;
    expect([code, stderr]).toEqual([0, expect.stringContaining("is back")]);
    expect(fromLines(stdout).map(({ id }) => id)).toEqual(documents.map(({ id }) => id));
    expect(stdout).toContain("river/nile");
    expect(stdout).toBe((await run(`predict ${MODELS} ${HERE}`, { stdin: toLines(documents) })).stdout);

    // Nor does a worker need the server in order to stop.
    await redis.kill();
    workers[1]!.child.kill("SIGTERM");
    const worker = await workers[1]!.ended;
    expect(worker.code).toBe(0);
    expect(stderr + worker.stderr).not.toContain("hunter");
  },
);

test.runIf(redisProgram)("Ctrl-C withdraws the tasks, though stdin is still open", async () => {
  const redis = await startRedis();
  const { child, ended } = start(`predict ${MODELS} --format jsonl --queue ${redis.url}`);
  child.stdin.write(toLines([{ text: "the nile" }]));
  await expect.poll(redis.jobs, PATIENT).toHaveLength(1);
  child.kill("SIGINT");
  expect((await ended).code).toBe(130);
  expect(await redis.jobs()).toEqual([]);
});

test.runIf(redisProgram)(
  "a killed command leaves only keys that expire, and resumes when run again",
  async () => {
    const redis = await startRedis();
    const rules = write("rules.jsonl", toLines([{ label: "river", pattern: "nile" }]));
    const documents = Array.from({ length: 6 }, (_, id) => ({ id: `${id}`, text: "the nile".padEnd(3500) }));
    const command = `predict --rules ${rules} --format jsonl --queue ${redis.url} --out found.jsonl`;
    const checkpoint = at(".found.jsonl.checkpoint");
    const worker = start(`worker --queue ${redis.url} ${HERE}`);
    const killed = start(command);
    killed.child.stdin.write(toLines(documents.slice(0, 2)));
    await expect.poll(() => readFileSync(checkpoint, "utf8").match(/river/g), PATIENT).toHaveLength(2);
    worker.child.kill("SIGSTOP");
    killed.child.stdin.write(toLines(documents.slice(2)));
    await expect.poll(redis.jobs, PATIENT).toHaveLength(4);
    const lasting = async (): Promise<string[]> => {
      const keys = await redis.client.keys("*");
      const lives = await Promise.all(keys.map((key) => redis.client.ttl(key)));
      return keys.filter((_, index) => lives[index] === -1);
    };
    await expect.poll(lasting, PATIENT).toEqual([]);
    killed.child.kill("SIGKILL");
    await killed.ended;
    worker.child.kill("SIGCONT");

    const { code, stderr } = await run(command, { stdin: toLines(documents) });
    expect([code, stderr]).toEqual([0, expect.stringContaining("Resuming after 2 documents")]);
    const entities = [{ start: 4, end: 8, text: "nile", type: "river" }];
    expect(fromLines(readFileSync(at("found.jsonl"), "utf8"))).toEqual(
      documents.map((each) => ({ ...each, entities })),
    );
    expect(existsSync(checkpoint)).toBe(false);
    await expect.poll(lasting, PATIENT).toEqual([]);
  },
);

test.each(["--queu=", ""])("a URL in the wrong place, after '%s', keeps its password", async (flag) => {
  const { code, stderr } = await run(`predict --model model ${flag}redis://:hunter2@queue.invalid`);
  expect([code, stderr]).toEqual([2, expect.stringContaining("redis://***@queue.invalid")]);
});
