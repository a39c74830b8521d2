// Times `nomen label` on CrossNER's music, repeated to make a large corpus, after a build:
//   node scripts/label-speed.js [--sentences 100000] [--labels 100] [-- FLAGS OF nomen label]
// It gives the wait for the first sentence, each model's wait from the label that starts its round, and the time
// that answers take during the last round. Gold labels stand in for the person, who waits for each earlier round.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { readLabelledDocuments } from "../packages/datasets/dist/index.js";
import { ROUND_SENTENCES } from "../packages/labelling/dist/learning/plan-round.js";

const { values, positionals: flags } = parseArgs({
  options: { sentences: { type: "string", default: "100000" }, labels: { type: "string", default: "100" } },
  allowPositionals: true,
});
const ANSWER_EVERY_MS = 500;

const gold = await readLabelledDocuments("crossner:music:dev");
const types = [...new Set(gold.flatMap(({ entities }) => entities.map(({ type }) => type)))];
// A number keeps each copy from being taken for a repeat.
const lineOf = (i) => `${gold[i % gold.length].text.replace(/ \.$/, "")} n${i} .`;
const folder = mkdtempSync(join(tmpdir(), "nomen-label-speed-"));
writeFileSync(
  join(folder, "raw.txt"),
  Array.from({ length: Number(values.sentences) }, (_, i) => lineOf(i)).join("\n"),
);

const command = fileURLToPath(new URL("../apps/trainer/bin/nomen.js", import.meta.url));
const started = performance.now();
const child = spawn(
  process.execPath,
  [
    command,
    "label",
    join(folder, "raw.txt"),
    "--project",
    join(folder, "p.nomen"),
    "--types",
    types.join(),
    "--port",
    "0",
    ...flags,
  ],
  { stdio: ["ignore", "pipe", "inherit"], env: { ...process.env, NOMEN_TOKEN: undefined } },
);
const ended = once(child, "close");
const secondsSince = (time) => `${((performance.now() - time) / 1000).toFixed(1)} s`;

try {
  const url = String((await Promise.race([once(child.stdout, "data"), ended]))[0]).trim();
  const state = async () => (await fetch(`${url}/v1/state`)).json();
  const { project, counts } = await state();
  async function call(name, body) {
    const init = { method: "POST", headers: { "content-type": "application/json" } };
    const reply = await fetch(`${url}/v1/${name}`, { ...init, body: JSON.stringify({ project, ...body }) });
    const { result, error } = await reply.json();
    assert(!error, error?.message);
    return result;
  }
  let sentence = await call("next", { tab: "a" });
  console.log(`the first of ${counts.sentences} sentences: ${secondsSince(started)}`);

  /** Skips a sentence that is only the start of its line. */
  async function answer() {
    const { id, text, isHeldOut } = sentence;
    const line = /n(\d+) \.$/.exec(text)?.[1];
    const cut = line && lineOf(line).length - text.length;
    const entities = gold[line % gold.length]?.entities
      .filter(({ start }) => start >= cut)
      .map(({ start, end, type }) => ({ start: start - cut, end: end - cut, type }));
    const before = performance.now();
    await call("answer", { id, revision: 0, types, entities: entities ?? null });
    const stored = performance.now() - before;
    sentence = await call("next", { tab: "a" });
    return { stored, shown: performance.now() - before, isLearnt: entities !== undefined && !isHeldOut };
  }

  const timed = [];
  for (let labels = 0; labels < Number(values.labels); ) {
    if (!(await answer()).isLearnt || ++labels % ROUND_SENTENCES > 0) continue;
    const asked = performance.now();
    for (let learner; !(learner?.model?.labels >= labels); { learner } = await state()) {
      assert(!learner?.failure, learner?.failure);
      if (labels >= Number(values.labels)) timed.push(await answer());
      await setTimeout(ANSWER_EVERY_MS);
    }
    console.log(`a model at ${labels} labels: ${secondsSince(asked)}`);
  }
  for (const [part, name] of Object.entries(
    timed.length > 0 ? { stored: "stored", shown: "followed by the next" } : {},
  )) {
    const times = timed.map((each) => each[part]).sort((a, b) => a - b);
    const at = (share) => `${times[Math.floor(share * (times.length - 1))].toFixed(0)} ms`;
    console.log(
      `${times.length} answers during training, ${name}: median ${at(0.5)}, 95% ${at(0.95)}, most ${at(1)}`,
    );
  }
} finally {
  child.kill();
  await ended;
  rmSync(folder, { recursive: true, force: true });
}
