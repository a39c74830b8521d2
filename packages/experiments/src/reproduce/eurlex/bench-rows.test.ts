import { readEurlexBench } from "@nomen/datasets/internal";
import { expect, test } from "vitest";
import { benchDocument } from "../../../test/bench-files.js";
import { benchRows } from "./bench-rows.js";

const splits = {
  entities: [],
  train: [benchDocument("train", ["a", "a"])],
  dev: [benchDocument("dev", ["a", "a"])],
  test: [benchDocument("test", ["a", "a"], ["b", "a", "b"], ["c", "a", "b"], ["d"])],
};

test("an answer that is not among the candidates counts as wrong", () => {
  const bySeed = [
    ["a", "b", "b", null],
    ["a", "a", "b", null],
  ];
  expect(benchRows({ ...splits, set: "cases" }, bySeed)).toMatchObject([
    { mentions: 4, candidates: 1.25, recall: 0.5, prior: 0.25, linkerBySeed: [0.5, 0.25], linker: 0.375 },
    { subset: "2+ candidates", mentions: 2, recall: 0.5, prior: 0, linkerBySeed: [0.5, 0] },
  ]);
  expect(benchRows({ ...splits, set: "acts" }, bySeed)[1]).toMatchObject({ mentions: 3, linker: 1 / 6 });
});

test("the baselines give the benchmark's published figures", { timeout: 60_000 }, async ({ skip }) => {
  skip(!process.env.NOMEN_DATA, "set NOMEN_DATA to a folder with eurlex-bench");
  const rows = benchRows({ ...(await readEurlexBench(process.env.NOMEN_DATA!, "acts")), set: "acts" }, []);
  const near = (share: number): number => expect.closeTo(share, 3);
  expect(rows).toMatchObject([
    { mentions: 976, pairs: 545, recall: near(0.96), prior: near(0.272), tfIdf: near(0.527) },
    { mentions: 335, pairs: 260, recall: near(0.884), prior: near(0.027), tfIdf: near(0.316) },
  ]);
});
