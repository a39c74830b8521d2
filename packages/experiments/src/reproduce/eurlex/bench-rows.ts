import type { BenchMention, BenchSet } from "@nomen/datasets/internal";
import { mean } from "../mean.js";
import { byPrior, fitTfIdf } from "./baselines.js";
import type { Answers, Bench } from "./bench-run.js";

/** Accuracies on a test set or a part of it. A mention whose answer is not among its candidates is wrong. */
export interface BenchRow {
  set: BenchSet;
  subset: "all" | "2+ candidates" | "pair not in train";
  mentions: number;
  /** Distinct pairs of a name and its answer. */
  pairs: number;
  /** The mean length of a list. */
  candidates: number;
  recall: number;
  prior: number;
  tfIdf: number;
  /** Of the cosine against the log prior, as the dev set chose it. */
  tfIdfWeight: number;
  /** The mean of `linkerBySeed`. */
  linker: number;
  linkerBySeed: number[];
}

const pairOf = ({ text, link }: BenchMention): string => `${text}\n${link.id}`;

/** The whole test set, and the part of it on which the prior is of least use. */
export function benchRows(bench: Omit<Bench, "knowledgeBase">, bySeed: readonly Answers[]): BenchRow[] {
  const { set, entities } = bench;
  const mentionsOf = (split: "train" | "dev" | "test"): BenchMention[] =>
    bench[split].flatMap((document) => document.entities);
  const test = mentionsOf("test");
  const { weight: tfIdfWeight, choose } = fitTfIdf(entities, mentionsOf("dev"));
  const byTfIdf = test.map(choose);

  function rowOf(subset: BenchRow["subset"], holds: (mention: BenchMention) => boolean): BenchRow {
    const held = [...test.entries()].filter(([, mention]) => holds(mention));
    const meanOf = (measure: (mention: BenchMention, place: number) => number | boolean): number =>
      mean(held.map(([place, mention]) => Number(measure(mention, place))));
    const accuracyOf = (answers: Answers): number => meanOf(({ link }, place) => answers[place] === link.id);
    const linkerBySeed = bySeed.map(accuracyOf);
    return {
      set,
      subset,
      mentions: held.length,
      pairs: new Set(held.map(([, mention]) => pairOf(mention))).size,
      candidates: meanOf(({ candidates }) => candidates.length),
      recall: meanOf(({ candidates, link }) => candidates.some(({ id }) => id === link.id)),
      prior: accuracyOf(test.map(byPrior)),
      tfIdf: accuracyOf(byTfIdf),
      tfIdfWeight,
      linker: mean(linkerBySeed),
      linkerBySeed,
    };
  }

  const trained = new Set(mentionsOf("train").map(pairOf));
  return [
    rowOf("all", () => true),
    set === "cases"
      ? rowOf("2+ candidates", ({ candidates }) => candidates.length > 1)
      : rowOf("pair not in train", (mention) => !trained.has(pairOf(mention))),
  ];
}
