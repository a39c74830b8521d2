import { mean } from "../mean.js";
import type { MoclResult } from "./keep-mocl-run.js";
import type { Part, PlannedRun } from "./plan-mocl.js";
import { DOMAINS, type Domain, QUOTED } from "./published.js";

type Measures = Pick<MoclResult, "f1" | "wrongTypeShare" | "calibrationError" | "seconds" | "cpuSeconds">;

/** Means over the runs. */
export interface MoclRow extends Measures {
  part: Part;
  system: string;
  variant?: string;
  usesSource: boolean;
  /** `mean` averages each seed's runs over the domains. */
  domain: Domain | "mean";
  /** The sample standard deviation of F1 over seeds, if there are several. */
  spread?: number;
  f1BySeed: number[];
  published?: number;
  /** The names of the runs' folders. */
  runs: string[];
}

export interface MoclTables {
  rows: MoclRow[];
  /** Published test F1 by domain, and its `mean` if there are several. */
  quoted: { system: string; f1: Record<string, number> }[];
}

type Finished = PlannedRun & { result: MoclResult };

function groupBy<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] {
  return [...new Set(items.map(keyOf))].map((key) => items.filter((item) => keyOf(item) === key));
}

/** Undefined if any value is, so that no mean is of fewer runs than it seems. */
function meanOfAll(values: readonly (number | undefined)[]): number | undefined {
  return values.every((value) => value !== undefined) ? mean(values) : undefined;
}

function summarise(finished: readonly Finished[], domain: MoclRow["domain"]): MoclRow {
  const { part, system, variant, run } = finished[0]!;
  const results = finished.map(({ result }) => result);
  const seeds = groupBy(finished, ({ run }) => run.settings.seed);
  const f1BySeed = seeds.map((runs) => mean(runs.map(({ result }) => result.f1)));
  const f1 = mean(f1BySeed);
  const variance = mean(f1BySeed.map((each) => (each - f1) ** 2));
  return {
    part,
    system,
    variant,
    usesSource: run.source !== undefined,
    domain,
    f1,
    spread: seeds.length > 1 ? Math.sqrt((variance * seeds.length) / (seeds.length - 1)) : undefined,
    f1BySeed,
    published: meanOfAll(finished.map(({ published }) => published)),
    wrongTypeShare: mean(results.map(({ wrongTypeShare }) => wrongTypeShare)),
    calibrationError: meanOfAll(results.map(({ calibrationError }) => calibrationError)),
    seconds: mean(results.map(({ seconds }) => seconds)),
    cpuSeconds: mean(results.map(({ cpuSeconds }) => cpuSeconds)),
    runs: results.map(({ name }) => name),
  };
}

function withMean(figures: [string, number][]): Record<string, number> {
  return {
    ...Object.fromEntries(figures),
    ...(figures.length > 1 && { mean: mean(figures.map(([, f1]) => f1)) }),
  };
}

/** `results[i]` is of `plan[i]`. */
export function tabulateMocl(plan: readonly PlannedRun[], results: readonly MoclResult[]): MoclTables {
  const finished = plan.map((planned, i) => ({ ...planned, result: results[i]! }));
  const rows = groupBy(finished, ({ part, system, variant }) => `${part} ${system} ${variant}`).flatMap(
    (row) => {
      const byDomain = groupBy(row, ({ domain }) => domain).map((runs) => summarise(runs, runs[0]!.domain));
      return byDomain.length > 1 ? [...byDomain, summarise(row, "mean")] : byDomain;
    },
  );
  const domains = [...new Set(plan.map(({ domain }) => domain))];
  const quoted = Object.entries(QUOTED).map(([system, figures]) => ({
    system,
    f1: withMean(domains.map((domain) => [domain, figures[DOMAINS.indexOf(domain)]!])),
  }));
  return { rows, quoted };
}
