import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { assemble, LOADERS } from "../scripts/portable-check/assemble.js";
import { findAdapter } from "../scripts/portable-check/find-adapter.js";
import { runPart } from "../scripts/portable-check/run-part.js";
import { createScrubber } from "../scripts/portable-check/scrub.js";

const work = mkdtempSync(join(tmpdir(), "nomen-portable-"));
afterAll(() => rmSync(work, { recursive: true }));

const scrub = createScrubber(["/data/Ada Lovelace/check/"], ["ada", "lab-7.example.org", "lab-7"]);

test.each([
  ["ENOSPC: write '/data/Ada Lovelace/check/model.safetensors'", "ENOSPC: write '<path>'"],
  ["at file:///data/Ada%20Lovelace/check/main.js:3:7", "at <path>:3:7"],
  ["/mnt/secret/libEGL.so.1: cannot open", "libEGL.so.1: cannot open"],
  ["PATH=/opt/a:/opt/b, ~/notes and ../up/x", "PATH=<path>:<path>, <path> and <path>"],
  ["Ada on lab-7.example.org (lab-7) has ada_cache", "<name> on <name> (<name>) has <name>_cache"],
  ["the adapter reads 3 GB/s, and/or 1 / 2", "the adapter reads 3 GB/s, and/or 1 / 2"],
])("the report words %s as %s", (message, expected) => {
  expect(scrub(message)).toBe(expected);
});

describe.skipIf(process.platform === "win32")("a part", () => {
  const run = (body, options) => {
    const source = `export default async (settings, report) => { await report({ figure: settings.figure }); ${body} }`;
    const module = new URL(`data:text/javascript,${encodeURIComponent(source)}`);
    return runPart(module, { figure: 7 }, { seconds: 60, scrub, ...options });
  };

  test.each([
    ["", { status: "passed" }],
    ["return { status: 'skipped' };", { status: "skipped" }],
    ["throw new Error('no /home/ada/file');", { status: "failed", reason: "no <path>" }],
    [
      "console.error('ada was here'); process.kill(process.pid, 'SIGKILL');",
      { status: "failed", reason: "its process ended with SIGKILL", log: "<name> was here" },
    ],
    [
      "process.exitCode = 3;",
      { status: "failed", reason: "its process ended after its work with exit code 3" },
    ],
    ["process.exit(0);", { status: "failed", reason: "its process ended with exit code 0" }],
  ])("that runs `%s` keeps its figures, and says how it ended", async (body, expected) => {
    expect(await run(body)).toEqual({ figure: 7, seconds: expect.any(Number), ...expected });
  });

  test("that hangs is ended by its time limit, or by an interruption", async () => {
    const hang = "for (;;);";
    expect(await run(hang, { seconds: 1 })).toMatchObject({
      status: "failed",
      reason: "it did not end in 1 s",
    });
    expect((await run(hang, { signal: AbortSignal.timeout(100) })).reason).toBe("the check was interrupted");
    expect((await run(hang, { seconds: -5 })).reason).toBe("no time was left");
  });
});

describe("the search for an adapter", () => {
  const [NONE, SOFTWARE, CARD] = [
    { status: "failed", reason: "no adapter" },
    { status: "passed", isSoftware: true, info: { device: "software" } },
    { status: "passed", isSoftware: false, info: { device: "card" } },
  ];
  const search = (answers, cards = []) =>
    findAdapter({ root: work, work, cards }, async () => answers.shift());

  test("goes past a software adapter, and stops at a card", async () => {
    const { info, env, otherSetups } = await search([NONE, SOFTWARE, CARD]);
    expect([info, otherSetups.length]).toEqual([CARD.info, 2]);
    expect(JSON.parse(readFileSync(env.VK_DRIVER_FILES, "utf8")).ICD.library_path).toBe("libGLX_nvidia.so.0");
  });

  test("takes a software adapter only on a machine that has no card", async () => {
    expect(await search([SOFTWARE, SOFTWARE, NONE, NONE])).toMatchObject({
      ...SOFTWARE,
      setup: "the system as it is",
    });
    expect(await search([SOFTWARE, SOFTWARE, NONE, NONE], [{ name: "H100" }])).toMatchObject({
      status: "failed",
      reason: expect.stringContaining("and not the H100"),
    });
  });
});

const hasLoaders =
  process.arch === "x64" && spawnSync("dpkg", ["--status", "binutils", ...LOADERS]).status === 0;

describe.skipIf(!hasLoaders)("the assembled folder, with nothing on the path and no GPU", () => {
  const folder = join(work, "nomen check");
  beforeAll(async () => {
    mkdirSync(folder);
    await assemble(folder);
  });
  const run = (program, ...args) => {
    const env = { PATH: join(folder, "absent"), VK_ICD_FILENAMES: join(folder, "absent.json") };
    return spawnSync(join(folder, program), args, { cwd: work, env, encoding: "utf8" });
  };

  test("writes a report of what failed and what ran, with nothing private in it", () => {
    const { status } = run("nomen-check", "--size", "small");
    const text = readFileSync(join(work, "nomen-check.json"), "utf8");
    const { parts, ...report } = JSON.parse(text);
    expect({ status, ...report }).toMatchObject({
      status: 1,
      passed: false,
      finished: true,
      problems: ["adapter: WebGPU found no adapter"],
    });
    expect(parts.contract).toEqual({ status: "skipped", reason: "it needs the part adapter" });
    expect(parts.pytorch).toMatchObject({ status: "skipped", reason: expect.stringContaining("python3") });
    expect(parts.cpu.trainPiecesPerSecond * parts.cpu.predictPiecesPerSecond).toBeGreaterThan(0);
    expect(parts.cpu.stepProfile.kernels.length).toBeGreaterThan(3);
    expect(text).not.toMatch(/[ "']\/\w/);
    for (const secret of [work, `"${hostname()}"`]) expect(text).not.toContain(secret);
  });

  test("holds all that the parts on a GPU import", () => {
    const modules = ["contract", "agreement"].map((name) => `./scripts/portable-check/parts/${name}.js`);
    modules.push("./packages/runtime/dist/devices/webgpu/device.js");
    writeFileSync(join(folder, "imports.js"), modules.map((module) => `import "${module}";`).join(""));
    expect(run("node", join(folder, "imports.js"))).toMatchObject({ status: 0, stderr: "" });
  });

  test.each([
    [["--only", "speed"], 2, 'there is no part "speed"'],
    [["--out", join(folder, "node", "report.json")], 1, "error: "],
  ])("refuses %s at once", (flags, status, message) => {
    expect(run("nomen-check", ...flags)).toMatchObject({ status, stderr: expect.stringContaining(message) });
  });
});
