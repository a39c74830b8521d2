import { expect, test } from "vitest";
import { documentWith } from "../test/documents.js";
import { scoreCalibration } from "./index.js";

const gold = [documentWith([0, 1, "A"], [2, 3, "A"], [4, 5, "A"], [6, 7, "A"])];

test("weighs each bin's gap by its predictions, and counts a wrong type or edge as wrong", () => {
  const found = [documentWith([0, 1, "A", 1], [2, 3, "B", 0.92], [4, 6, "A", 0.96], [6, 7, "A", 0.3])];
  const { error, bins } = scoreCalibration(gold, found);
  expect(bins).toEqual([
    { from: 0.2, to: 0.3, predicted: 1, confidence: 0.3, precision: 1 },
    { from: 0.9, to: 1, predicted: 3, confidence: expect.closeTo(0.96, 9), precision: 1 / 3 },
  ]);
  expect(error).toBeCloseTo((1 / 4) * 0.7 + (3 / 4) * (0.96 - 1 / 3), 9);
});

test("is zero when confidence is precision", () => {
  const found = [documentWith([0, 1, "A", 0.5], [2, 3, "B", 0.5], [4, 5, "A", 1], [8, 9, "A", 0])];
  expect(scoreCalibration(gold, found).error).toBe(0);
});

test("has no answer without predictions, or if one has no confidence", () => {
  expect(scoreCalibration(gold, [documentWith()])).toBeUndefined();
  expect(scoreCalibration(gold, [documentWith([0, 1, "A", 1], [2, 3, "A"])])).toBeUndefined();
});

test.each([87, -0.1, Number.NaN])("refuses a confidence of %d", (confidence) => {
  expect(() => scoreCalibration(gold, [documentWith([0, 1, "A", confidence])])).toThrow(
    /document 1: the confidence of "a" must be from 0 to 1/,
  );
});
