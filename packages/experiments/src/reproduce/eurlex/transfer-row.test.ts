import { expect, test } from "vitest";
import { benchDocument } from "../../../test/bench-files.js";
import { compareRuns } from "./transfer-row.js";

const gold = Array.from({ length: 40 }, (_, i) => benchDocument(String(i), ["a"]));
const answers = (right: number): string[] => gold.map((_, i) => (i < right ? "a" : "b"));
const compare = (...runs: [single: number, transfer: number][]) =>
  compareRuns(
    gold,
    runs.map(([single, transfer]) => ({ single: answers(single), transfer: answers(transfer) })),
  );

test("averages the seeds, and takes single training from transfer", () => {
  expect(compare([10, 30], [20, 30])).toMatchObject({
    single: 0.375,
    transfer: 0.75,
    difference: 0.375,
    differenceBySeed: [0.5, 0.25],
    verdict: "helps",
  });
  expect(compare([30, 10]).verdict).toBe("hurts");
});

test("gives no verdict if the interval holds 0 or a seed disagrees", () => {
  expect(compare([20, 21]).verdict).toBe("unclear");
  const { low, verdict } = compare([0, 40], [21, 20]);
  expect([low > 0, verdict]).toEqual([true, "unclear"]);
});
