import type { Memory } from "../memory.js";
import type { Columns } from "./features.js";
import type { Site } from "./scene.js";

const LEAST_PRIOR = 1e-3;

export function logPrior(prior: number): number {
  return Math.log(Math.max(prior, LEAST_PRIOR));
}

export function priorEvidence({ options }: Site, memory: Memory): Columns {
  const priors = options.map(({ prior }) => prior);
  const total = options.reduce((sum, { count }) => sum + count, 0);
  return {
    logPrior: priors.map((prior) => logPrior(prior) / 4),
    prior: priors,
    logGivenPrior: options.map(({ givenPrior }) => logPrior(givenPrior) / 4),
    inverseRank: priors.map((prior) => 1 / (priors.indexOf(prior) + 1)),
    listSize: options.map(() => Math.log(options.length) / 4),
    atHome: options.map(() => Number(!memory.isAbroad)),
    timesMeant: options.map(({ count }) => Math.log1p(count) / 2),
    timesNamed: options.map(() => Math.log1p(total) / 2),
    timesSeen: options.map(({ id }) => Math.log1p(memory.timesSeen("entities", id)) / 2),
  };
}
