import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { createWorkplace } from "./command.js";

const { at, write, run } = await createWorkplace();
const BENCH = "bench --train train.txt --test test.txt --encoder encoder --rounds 1 --device cpu";

test("sets each figure beside the peer's", async () => {
  const figures = {
    f1: 0.5,
    trainSeconds: 8,
    trainPiecesPerSecond: 100,
    trainPeakMiB: 50,
    predictPiecesPerSecond: 400,
  };
  chmodSync(at(write("python", `#!/bin/sh\necho '${JSON.stringify(figures)}'\n`)), 0o755);
  const { code, stdout } = await run(`${BENCH} --race --python ${at("python")} --json`);
  expect(code).toBe(0);
  const rows = Object.fromEntries(JSON.parse(stdout).rows.map((row) => [row.measure, row]));
  for (const [measure, reference] of [
    ["Training, plain recipe", 100],
    ["Prediction", 400],
    ["Peak memory in training", 50],
    ["Race: training time", 8],
    ["Race: test F1", 50],
  ]) {
    expect(rows[measure]).toMatchObject({ reference, ratio: rows[measure].nomen / reference });
  }
  expect(rows["Training, plain recipe"].nomen).toBeGreaterThan(0);
});

test.for([
  ["--python no-such-python", "no-such-python failed: no such file"],
  ["--random --race", "random weights have no F1"],
])("refuses %s before measuring", async ([flags, message]) => {
  const { code, stderr } = await run(`${BENCH} ${flags}`);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toContain("round 1");
});
