import { createRandom } from "@nomen/core";
import { expect, test } from "vitest";
import { labelled } from "../../../recognition/test/corpus.js";
import { mergeMarks } from "../suggestions/merge.js";
import { findDoubts } from "./doubts.js";
import { orderByUncertainty, preferVaried } from "./order.js";
import { planRound } from "./plan-round.js";

test("the least certain come first, but every fourth as it was drawn", () => {
  const pool = [[], [0.9], [0.8, 0.8], [0.1], [0.7]].map((each, id) => ({
    id,
    entities: each.map((confidence) => ({ confidence })),
  }));
  expect(orderByUncertainty(pool).map(({ id }) => id)).toEqual([3, 2, 4, 0, 1]);
});

test("a template's copies wait until the others have come", () => {
  const texts = ["Disk 1 is full", "Order 17 failed", "Order 345 failed", "We saw the Nile"].map((text) => ({
    text,
  }));
  expect(preferVaried(texts, [{ text: "disk 22 is full" }])).toEqual([1, 3, 0, 2].map((i) => texts[i]));
});

test("a round's cost is bounded, and it leaves out no fresh sentence and no type", () => {
  const fresh = Array.from({ length: 20 }, (_, i) => labelled(`{tin|metal} ${i}`));
  const learnt = [...Array(5000).fill(labelled("old boats")), labelled("{nile|river}")];
  const plan = planRound(fresh, learnt, createRandom(0));
  expect(plan).toEqual(expect.arrayContaining([...fresh, learnt.at(-1)]));
  expect(plan.length).toBeLessThanOrEqual(261);
});

test("doubts are the rarer uses of a name, as whole words outside other marks, until they are checked", () => {
  const sentences = [
    "{rio negro|river} and {tin|metal}",
    "up the {rio negro|river}, stinging {tin can|metal}",
    "old {rio negro|metal}",
    "we saw rio negro.",
    "rio negro again",
    "{rio negro|river} at last",
  ].map((text, id) => ({ ...labelled(text), id, revision: id, isChecked: id === 4 }));
  const usual = { text: "rio negro", usualType: "river", usualCount: 3 };
  expect(findDoubts(sentences)).toEqual([
    { sentence: 3, type: "", ...usual },
    { sentence: 2, type: "metal", ...usual },
  ]);
});

test("the surer source wins, and a name with a foreign type takes another source's", () => {
  const mark = (start, end, type) => ({ start, end, type });
  const sources = [
    [mark(0, 3, "Element"), mark(8, 12, "RIVER"), mark(20, 22, "")],
    [mark(0, 3, "metal"), mark(10, 15, "metal"), mark(16, 19, "river")],
  ];
  expect(mergeMarks(sources, ["metal", "river"])).toEqual([
    mark(0, 3, "metal"),
    mark(8, 12, "river"),
    mark(16, 19, "river"),
    mark(20, 22, ""),
  ]);
});
