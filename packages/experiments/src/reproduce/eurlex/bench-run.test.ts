import { expect, test } from "vitest";
import { benchDocument } from "../../../test/bench-files.js";
import { splitsWithin } from "./bench-run.js";

const documents = (name: string) =>
  Array.from({ length: 20 }, (_, i) => benchDocument(`${name} ${i}`, ...Array(3).fill(["a", "b", "a"])));
const splits = { train: documents("train"), dev: documents("dev"), test: documents("test") };
const mentionsOf = (split) => split.flatMap(({ entities }) => entities);
const priorsOf = (split) => new Set(mentionsOf(split).flatMap((m) => m.candidates.map(({ prior }) => prior)));

test("a budget gives exactly that many labels, and no dev set", () => {
  const { train, dev, test } = splitsWithin({ ...splits, set: "cases" }, { budget: 10, seed: 0 });
  expect(train.map(({ entities }) => entities.length)).toEqual([3, 3, 3, 1]);
  expect(dev).toBeUndefined();
  expect(test).toEqual(splits.test);
});

test("budgets of one seed nest, and seeds differ", () => {
  const ids = (budget: number, seed: number): string[] =>
    splitsWithin({ ...splits, set: "cases" }, { budget, seed }).train.map(({ id }) => id);
  expect(ids(30, 1).slice(0, 3)).toEqual(ids(9, 1));
  expect(ids(9, 2)).not.toEqual(ids(9, 1));
});

test("the acts' priors, which count all training labels, are only for runs that may read them all", () => {
  const { train, test } = splitsWithin({ ...splits, set: "acts" }, { budget: 10, seed: 0 });
  expect(priorsOf([...train, ...test]).size).toBe(1);
  expect(splitsWithin({ ...splits, set: "acts" }, { budget: "all", seed: 0 })).toEqual(splits);
});
