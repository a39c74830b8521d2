import { spawnSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { writeBench } from "../../../packages/experiments/test/bench-files.js";
import { createWorld } from "../../../packages/linking/test/world.js";

const COMMAND = fileURLToPath(new URL("../bin/nomen.js", import.meta.url));
const { path, wordVectors } = createWorld();

function reproduce(data: string, out: string) {
  const flags = "reproduce eurlex --parts bench --sets acts --seeds 1 --device cpu --threads 1".split(" ");
  const paths = ["--data", data, "--out", out, "--word-vectors", wordVectors];
  return spawnSync(process.execPath, [COMMAND, ...flags, ...paths], { env: {}, encoding: "utf8" });
}

test("prints the table, and prints it again from the runs that it kept", { timeout: 120_000 }, () => {
  const [data, out] = [writeBench(path("data")), path("runs")];
  const [first, second] = [reproduce(data, out), reproduce(data, out)];
  expect(first.stdout).toMatch(/Linker[\s\S]*acts, pair not in train/);
  expect(second.stdout).toBe(first.stdout);
  expect(second.stderr).toContain("acts-all-single-0: kept from an earlier run");
});

test("names the line of a damaged set", () => {
  const data = writeBench(path("data"));
  appendFileSync(join(data, "eurlex-bench", "acts-kb.jsonl"), '{"id": "x"}\n');
  const { status, stderr } = reproduce(data, path("runs"));
  expect([status, stderr]).toEqual([2, expect.stringMatching(/acts-kb\.jsonl:13: text: .*\n$/)]);
});
