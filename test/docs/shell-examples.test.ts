import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { PASSWORD, redisProgram, startRedis } from "../../packages/queue/test/redis.js";
import { scratch } from "../../packages/recognition/test/scratch.js";
import { NOT_RUN } from "./not-run.js";
import { examplesOf, PAGES } from "./pages.js";
import { createProject, environmentOf } from "./project.js";

const SHELL_SETUP = [
  "set -euo pipefail",
  ...["nomen", "node", "python", "npm", "npx", "pnpm", "pip"].map(
    (program) => `${program}() { "$NODE" "$STAND_IN" "$NOT_RUN" ${program} "$@"; }`,
  ),
  'curl() { command curl --silent --show-error --fail-with-body "$@"; }',
].join("\n");

/** These go on running while the page's later examples use them. */
const SERVICE = /^nomen (label|serve|worker) /m;
const READY = /^http:\/\/127\.0\.0\.1:\d+$|^Worker .* Ctrl-C stops it/m;
/** With the tiny models, only the other commands print what the docs show. */
const USES_MODEL = /nomen (?!data|kb (build|add|lookup)|eurlex)|curl/;

const path = scratch();
const template = await createProject(path("project"));

/** Resolves when the script ends, or when the service that it starts is ready. */
async function runScript(script: string, cwd: string) {
  const child = spawn("bash", ["-c", `${SHELL_SETUP}\n${script}`], {
    cwd,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
    env: {
      ...environmentOf(cwd),
      PATH: process.env.PATH,
      NODE: process.execPath,
      STAND_IN: fileURLToPath(new URL("stand-in.js", import.meta.url)),
      NOT_RUN: Object.values(NOT_RUN)
        .map(({ source }) => source)
        .join("|"),
      NOMEN_QUEUE_PASSWORD: PASSWORD,
    },
  });
  const closed = once(child, "close");
  onTestFinished(async () => {
    if (child.exitCode === null) process.kill(-child.pid!, "SIGKILL");
    await closed;
  });
  const result = { stdout: "", stderr: "", code: 0 };
  await new Promise<void>((resolve) => {
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        result[stream] += text;
        if (SERVICE.test(script) && READY.test(result[stream])) resolve();
      });
    }
    closed.then(([code]) => {
      result.code = code;
      resolve();
    });
  });
  return result;
}

test.for(PAGES.filter((page) => examplesOf(page, "sh").length > 0))(
  "the shell examples of %s run",
  async (page, { skip }) => {
    const examples = examplesOf(page, "sh");
    const needsQueue = examples.some(({ code }) => code.includes("queue-host"));
    skip(needsQueue && !redisProgram, "needs redis-server or valkey-server");
    const cwd = path("reader");
    cpSync(template, cwd, { recursive: true });
    const queue = needsQueue ? (await startRedis()).address : "";
    let server: string | undefined;

    for (const { code, output } of examples) {
      const script = code.replaceAll("queue-host:6379", queue).replaceAll("http://127.0.0.1:8080", () => {
        if (!server) throw new Error(`the page starts no server before: ${code}`);
        return server;
      });
      const result = await runScript(script, cwd);
      expect(result.code, `${code}\n${result.stderr}`).toBe(0);
      if (SERVICE.test(code)) server = READY.exec(result.stdout)?.[0];
      if (output === undefined) continue;
      if (USES_MODEL.test(code)) expect(result.stdout, code).not.toBe("");
      else expect(result.stdout.replace(/^\uFEFF/, ""), code).toBe(output);
    }
  },
);

test.for([
  ["nomen reproduce mocl --seedz 1", "unknown option '--seedz'"],
  ["nomen eurlex fetch 32016R0679", "required option '--out"],
  ["node scripts/absent.js", "there is no script"],
  ["npx -y pnpm@10 absent", "has no script absent"],
  ["node other.js", "no rule of not-run.ts"],
])("a command that is not run is still checked: %s", async ([script, message]) => {
  const { code, stderr } = await runScript(script, template);
  expect(stderr).toContain(message);
  expect(code).toBe(1);
});
