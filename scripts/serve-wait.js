// Times short texts, alone and while a server reads two of 900 kB, after a build:
//   node scripts/serve-wait.js MODEL [THREADS]
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { loadPipeline } from "../packages/pipeline/dist/index.js";
import { startServer } from "../packages/server/dist/index.js";

const [model, threads] = process.argv.slice(2);
const paragraph = readFileSync(new URL("../examples/data/unseen.txt", import.meta.url), "utf8");
const pipeline = await loadPipeline({ model, threads: threads && Number(threads) });
const server = await startServer({ pipeline, port: 0 });
const send = (body, signal) =>
  fetch(`${server.url}/v1/annotate`, { method: "POST", body, signal }).then((reply) => reply.json());

async function timeShortTexts(name) {
  const times = [];
  while (times.length < 10) {
    await setTimeout(100);
    const before = performance.now();
    await send("She flew to Basel.");
    times.push(Math.round(performance.now() - before));
  }
  console.log(`${name}: ${times.join(", ")} ms`);
}

await timeShortTexts("alone");
const leaving = new AbortController();
for (let i = 0; i < 2; i++)
  send(paragraph.repeat(900_000 / paragraph.length), leaving.signal).catch(() => {});
await timeShortTexts("beside two long texts");
leaving.abort();
await server.close();
await pipeline.dispose();
