import { expect, test } from "vitest";
import { Rows } from "./rows.js";

test("a ratio is the median of each round's own, and needs a reference in every round", () => {
  const rows = new Rows();
  for (const [nomen, reference] of [
    [2, 1],
    [30, 10],
    [20, 20],
  ])
    rows.add("paired", "s", nomen, reference);
  rows.add("alone", "s", 1);
  rows.add("alone", "s", 4, 2);
  expect(rows.summarise()).toEqual([
    { measure: "paired", unit: "s", nomen: 20, reference: 10, ratio: 2 },
    { measure: "alone", unit: "s", nomen: 2.5 },
  ]);
});
