// Sends a corpus through a queue, and prints the memory of the sender and the server at each fifth of the way. The
// worker stands in for a model, and marks each text's first word. It needs a build, and a server to itself.
// Usage: node --expose-gc scripts/queue-memory.js --queue URL [--documents 50000] [--characters 2000]
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { connect } from "../packages/queue/dist/connect.js";
import { annotateOnQueue } from "../packages/queue/dist/index.js";
import { serveTasks } from "../packages/queue/dist/run-worker.js";

const { values } = parseArgs({
  options: {
    queue: { type: "string" },
    documents: { type: "string", default: "50000" },
    characters: { type: "string", default: "2000" },
  },
});
const { queue } = values;
const count = Number(values.documents);
assert(queue && globalThis.gc && count >= 5, "run it with --expose-gc, --queue, and 5 documents or more");

function* corpus() {
  // Decoded afresh, as from a file: a padded string would share its characters with the others.
  for (let id = 0; id < count; id++) yield Buffer.alloc(Number(values.characters), `${id} `).toString();
}

const markFirstWord = ({ text }) => [
  { start: 0, end: text.indexOf(" "), text: text.split(" ", 1)[0], type: "id" },
];
const annotate = { handle: async ({ documents }) => documents.map(markFirstWord), dispose: async () => {} };
const stop = new AbortController();
const worker = serveTasks({ queue, signal: stop.signal }, { annotate });
const { redis } = await connect({ queue });

const mebibytes = (bytes) => Math.round(bytes / 2 ** 20);
let done = 0;
for await (const { entities } of annotateOnQueue(corpus(), { queue, model: "stand-in" })) {
  assert.equal(entities[0].text, String(done++));
  if (done % Math.floor(count / 5) !== 0) continue;
  globalThis.gc();
  const { heapUsed, rss } = process.memoryUsage();
  const server = /used_memory:(\d+)/.exec(await redis.info("memory"))[1];
  console.log(
    `${done}: heap ${mebibytes(heapUsed)}, resident ${mebibytes(rss)}, server ${mebibytes(server)} MiB`,
  );
}
assert.equal(done, count);
stop.abort();
await worker;
redis.disconnect();
