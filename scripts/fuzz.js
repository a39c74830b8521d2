// Feeds damaged files to each parser that Nomen has, after `pnpm build`. A parser fails if it throws anything but
// a NomenError, gives a span that is not its text, runs out of memory, or spends 10 s of CPU on one input.
//   node scripts/fuzz.js [--seconds 600] [--seed 1] [TARGET…]
// The targets run side by side, a process each. A failing input is kept, and its path is printed.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { isMainThread, Worker, workerData } from "node:worker_threads";
import { createRandom, NomenError } from "../packages/core/dist/index.js";
import { mutate } from "./fuzz/mutate.js";
import { TARGETS } from "./fuzz/targets.js";

const HANG_SECONDS = 10;
const HEAP_MB = 512;
const [INPUTS, REFUSED] = [0, 1];

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Each input is written before it is read, so that it outlives a crash. */
async function feed({ name, seconds, seed, folder, counts }) {
  const { samples, read } = await TARGETS[name]();
  const random = createRandom(seed).fork(name);
  for (const end = Date.now() + 1000 * seconds; Date.now() < end; Atomics.add(counts, INPUTS, 1)) {
    const files = Object.entries(random.pick(samples));
    const damaged = random.below(files.length);
    for (const [index, [file, content]] of files.entries()) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), index === damaged ? mutate(Buffer.from(content), random) : content);
    }
    try {
      await read(join(folder, files[0][0]), random);
    } catch (error) {
      if (!(error instanceof NomenError)) throw error;
      Atomics.add(counts, REFUSED, 1);
    }
  }
}

/** Runs one target on a thread, which can be watched even when it never yields. */
async function watch(job) {
  const folder = mkdtempSync(join(tmpdir(), `nomen-fuzz-${job.name}-`));
  const counts = new Int32Array(new SharedArrayBuffer(8));
  const worker = new Worker(new URL(import.meta.url), {
    workerData: { ...job, folder, counts },
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB, stackSizeMb: 1 },
  });
  let timer;
  const failure = await new Promise((resolve) => {
    worker.on("error", (error) => resolve(String(error?.stack ?? error)));
    worker.on("exit", (code) => resolve(code === 0 ? undefined : "it waits for something that never comes"));
    let last = { inputs: 0, cpu: 0 };
    timer = setInterval(() => {
      if (counts[INPUTS] !== last.inputs) last = { inputs: counts[INPUTS], cpu: cpuSeconds() };
      else if (cpuSeconds() - last.cpu > HANG_SECONDS) resolve("it hangs");
    }, 1000);
  });
  clearInterval(timer);
  await worker.terminate();
  if (failure) console.error(`${job.name} failed on the input in ${folder}: ${failure}`);
  else rmSync(folder, { recursive: true });
  return {
    inputs: counts[INPUTS],
    refused: counts[REFUSED],
    cpuSeconds: Math.round(cpuSeconds()),
    passed: !failure,
  };
}

async function runAll() {
  const options = { seconds: { type: "string", default: "600" }, seed: { type: "string", default: "1" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const names = positionals.length > 0 ? positionals : Object.keys(TARGETS);
  const unknown = names.find((name) => !Object.hasOwn(TARGETS, name));
  if (unknown)
    throw new Error(`there is no target ${unknown}; choose from ${Object.keys(TARGETS).join(", ")}`);
  const results = await Promise.all(
    names.map(async (name) => {
      const child = fork(new URL(import.meta.url));
      let result = { passed: false };
      child.on("message", (message) => {
        result = message;
      });
      child.send({ name, seconds: Number(values.seconds), seed: values.seed });
      await once(child, "close");
      return [name, result];
    }),
  );
  console.table(Object.fromEntries(results));
  if (results.some(([, { passed }]) => !passed)) process.exitCode = 1;
}

if (!isMainThread) await feed(workerData);
else if (!process.send) await runAll();
else process.send(await watch((await once(process, "message"))[0]), () => process.disconnect());
