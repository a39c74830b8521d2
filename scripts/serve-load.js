// Loads `nomen serve` with clients on loopback, then gives `nomen predict` the texts that were answered. It fails
// unless every request got predict's own answer or a 429, at 80% of predict's speed or more, in level memory.
// Usage: node scripts/serve-load.js --texts FILE [--clients 32] [--seconds 60] [--max-queue N] -- --model DIR …
// What follows `--` goes to both commands. Neither's time includes loading the model or its first pass.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { createInterface } from "node:readline";
import { text as readText } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import { readDocuments } from "../packages/datasets/dist/index.js";

const LEAST_RATIO = 0.8;
const MOST_GROWTH = 1.1;

const { values, positionals: modelFlags } = parseArgs({
  allowPositionals: true,
  options: {
    texts: { type: "string" },
    clients: { type: "string", default: "32" },
    seconds: { type: "string", default: "60" },
    "max-queue": { type: "string" },
  },
});
const [clients, seconds] = [Number(values.clients), Number(values.seconds)];
assert(values.texts && clients >= 1 && seconds > 0, "give --texts, and --clients and --seconds above 0");
const texts = (await readDocuments(values.texts)).map(({ text }) => text);
const WARM_UP = JSON.stringify({ text: texts.slice(0, 20).join("\n").slice(0, 3000) });

function start(...args) {
  const command = fileURLToPath(new URL("../apps/trainer/bin/nomen.js", import.meta.url));
  const child = spawn(process.execPath, [command, ...args, ...modelFlags], {
    stdio: ["pipe", "pipe", "inherit"],
    env: { ...process.env, NOMEN_TOKEN: undefined },
  });
  process.on("exit", () => child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const nextLine = async () => (await lines.next()).value ?? assert.fail(`nomen ${args[0]} ended early`);
  return { child, nextLine };
}

async function megabytesOf({ pid }) {
  const { stdout } = await promisify(execFile)("ps", ["-o", "rss=", "-p", String(pid)]);
  return Math.round(Number(stdout) / 1024);
}

async function loadServer() {
  const limit = values["max-queue"] ? ["--max-queue", values["max-queue"]] : [];
  const { child, nextLine } = start("serve", "--port", "0", ...limit);
  const url = await nextLine();
  const agent = new Agent({ keepAlive: true });
  async function call(route, body) {
    const began = performance.now();
    const options = { agent, method: body ? "POST" : "GET", headers: { "content-type": "application/json" } };
    const [reply] = await once(request(`${url}${route}`, options).end(body), "response");
    const line = (await readText(reply)).trimEnd();
    return { status: reply.statusCode, headers: reply.headers, body, line, ms: performance.now() - began };
  }
  await call("/v1/annotate", WARM_UP);

  const [replies, checks, memory] = [[], [], []];
  let sent = 0;
  const began = performance.now();
  const isOn = () => performance.now() - began < 1000 * seconds;
  async function client() {
    while (isOn()) {
      const id = sent++;
      const reply = await call("/v1/annotate", JSON.stringify({ id, text: texts[id % texts.length] }));
      replies.push(reply);
      if (reply.status === 429) await setTimeout(1000 * reply.headers["retry-after"]);
    }
  }
  async function watch() {
    while (isOn()) {
      checks.push(await call("/health"));
      memory.push(await megabytesOf(child));
      await setTimeout(Math.min(1000, 100 * seconds));
    }
  }
  const watching = watch();
  await Promise.all(Array.from({ length: clients }, client));
  const ms = performance.now() - began;
  await watching;
  child.kill("SIGTERM");
  assert.deepEqual(await once(child, "exit"), [0, null]);
  return { replies, checks, memory, ms };
}

async function predict(bodies) {
  const { child, nextLine } = start("predict", "--format", "jsonl");
  child.stdin.write(`${WARM_UP}\n`);
  await nextLine();
  const began = performance.now();
  child.stdin.end(`${bodies.join("\n")}\n`);
  const lines = [];
  while (lines.length < bodies.length) lines.push(await nextLine());
  return { lines, ms: performance.now() - began };
}

const quantile = (calls, share) =>
  Math.round(calls.map(({ ms }) => ms).sort((a, b) => a - b)[Math.floor(share * (calls.length - 1))]);

const served = await loadServer();
const answered = served.replies.filter(({ status }) => status === 200);
const refused = served.replies.filter(({ status }) => status === 429).length;
const predicted = await predict(answered.map(({ body }) => body));
const same = answered.filter(({ line }, index) => line === predicted.lines[index]).length;
const ratio = predicted.ms / served.ms;
const rate = ({ ms }) => ((1000 * answered.length) / ms).toFixed(1);
const quarter = served.memory.length / 4;
const peaks = [0, 1, 2, 3].map((n) => Math.max(...served.memory.slice(n * quarter, (n + 1) * quarter)));

console.log(`${clients} clients for ${seconds} s: ${served.replies.length} requests, ${refused} of them given 429
Answers: ${answered.length}, of which ${same} are predict's, byte for byte
Texts a second: serve ${rate(served)}, predict ${rate(predicted)}; ratio ${ratio.toFixed(2)}
Answer time: median ${quantile(answered, 0.5)} ms, 99th percentile ${quantile(answered, 0.99)} ms
Slowest of ${served.checks.length} health checks: ${quantile(served.checks, 1)} ms
Peak memory in each quarter of the run: ${peaks.join(", ")} MiB`);

const faults = [
  same + refused < served.replies.length && "some requests got neither their own answer nor a 429",
  served.checks.some(({ status }) => status !== 200) && "a health check failed",
  ratio < LEAST_RATIO && `the ratio is below ${LEAST_RATIO}`,
  // The first quarter is left to warming up.
  peaks[3] > MOST_GROWTH * peaks[1] && "memory grew",
].filter(Boolean);
for (const fault of faults) console.error(`Failed: ${fault}.`);
process.exitCode = faults.length > 0 ? 1 : 0;
