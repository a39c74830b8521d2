// The portable check, as it runs in the folder that scripts/build-portable-check.js makes.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { writeJsonFile } from "../../packages/io/dist/index.js";
import { findAdapter } from "./find-adapter.js";
import { describeMachine } from "./machine.js";
import { readOptions } from "./options.js";
import { PARTS } from "./parts.js";
import { runPart } from "./run-part.js";
import { createScrubber } from "./scrub.js";
import { SIZES } from "./sizes.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** Left at the end for writing the report and removing the random weights. */
const SPARE_SECONDS = 15;

async function check(options, work, report, save) {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop.abort());
  const scrub = createScrubber([ROOT, work, dirname(resolve(options.out))]);
  const run = (name, settings, seconds, env) =>
    runPart(new URL(`parts/${name}.js`, import.meta.url), settings, {
      seconds,
      env: { ...process.env, NOMEN_CACHE: work, HF_HUB_OFFLINE: "1", ...env },
      signal: stop.signal,
      scrub,
    });
  const note = async (name, part) => {
    report.parts[name] = part;
    if (part.status === "failed") report.problems.push(`${name}: ${part.reason}`);
    console.error(`${name}: ${part.status}${part.reason ? `: ${part.reason}` : ""}`);
    await save();
  };

  const { env, ...adapter } = await findAdapter({ root: ROOT, work, cards: report.machine.nvidia }, run);
  await note("adapter", adapter);
  const minutes = options.minutes ?? (adapter.isSoftware ? 30 : 8);
  const sizeName = options.size ?? (adapter.isSoftware ? "small" : "default");
  report.size = { name: sizeName, ...SIZES[sizeName] };
  const settings = { work, size: SIZES[sizeName], python: options.python, isSoftware: adapter.isSoftware };

  for (const [name, { module = name, device, needs, share }] of Object.entries(PARTS)) {
    const missing = needs.find((other) => report.parts[other].status !== "passed");
    const seconds = Math.min(60 * minutes * share, 60 * minutes - SPARE_SECONDS - process.uptime());
    if (!options.parts.includes(name)) await note(name, { status: "skipped", reason: "not asked for" });
    else if (missing) await note(name, { status: "skipped", reason: `it needs the part ${missing}` });
    else await note(name, await run(module, { ...settings, device }, seconds, device === "webgpu" && env));
  }
  const required = ["adapter", ...options.parts.filter((name) => !PARTS[name].isForComparison)];
  return required.every((name) => report.parts[name].status === "passed");
}

const options = readOptions();
const report = {
  format: 1,
  passed: false,
  // It stays false if the check itself is killed.
  finished: false,
  seconds: 0,
  problems: [],
  build: JSON.parse(readFileSync(join(ROOT, "build.json"), "utf8")),
  machine: describeMachine(),
  size: undefined,
  parts: {},
};
const save = () => writeJsonFile(options.out, { ...report, seconds: Math.round(process.uptime()) });

let work;
try {
  await save();
  work = mkdtempSync(join(tmpdir(), "nomen-check-"));
  report.passed = await check(options, work, report, save);
  report.finished = true;
  await save();
  console.log(`The check ${report.passed ? "passed" : "failed"}. Its report is ${options.out}.`);
} catch (error) {
  console.error(`error: ${error.message}`);
  report.problems.push(createScrubber([ROOT, dirname(resolve(options.out))])(error.message));
  // The error may be that the report cannot be written.
  await save().catch(() => {});
} finally {
  if (work) rmSync(work, { recursive: true, force: true });
}
process.exitCode = report.passed ? 0 : 1;
