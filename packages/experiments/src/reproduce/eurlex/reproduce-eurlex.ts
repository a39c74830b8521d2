import { BENCH_SETS } from "@nomen/datasets/internal";
import { choose } from "../choose.js";
import type { RunOptions, Workspace } from "../workspace.js";
import { keepAidaSource } from "./aida-source.js";
import { type BenchRow, benchRows } from "./bench-rows.js";
import { type Answers, type Bench, openBench, runOnBench } from "./bench-run.js";
import type { PaperRow } from "./paper-rows.js";
import { runPaper } from "./run-paper.js";
import { compareRuns, type RunPair, type TransferRow } from "./transfer-row.js";

const PARTS = ["bench", "transfer", "paper"] as const;
const BUDGETS = [0, 50, 200, 1000, "all"] as const;

export interface ReproduceEurlexOptions extends RunOptions {
  /** The folder that holds `eurlex-bench` and, for some parts, `eurlex-sum`, `eurovoc` and what AIDA needs. */
  data: string;
  /** Where knowledge bases and finished runs are kept. A run that is there is not made again. */
  work: string;
  /** Of `bench`, `transfer` and `paper`. The default is all. */
  parts?: readonly string[];
  /** Of `cases` and `acts`. The default is both. */
  sets?: readonly string[];
  /** For `bench` and `transfer`. The default is 3. */
  seeds?: number;
}

/** A part that was not asked for has no rows. */
export interface EurlexResults {
  bench: BenchRow[];
  transfer: TransferRow[];
  paper: PaperRow[];
}

async function runBench(workspace: Workspace, bench: Bench, seeds: number): Promise<BenchRow[]> {
  const answers: Answers[] = [];
  for (let seed = 0; seed < seeds; seed++)
    answers.push(await runOnBench(workspace, bench, { budget: "all", seed }));
  return benchRows(bench, answers);
}

async function runTransfer(workspace: Workspace, bench: Bench, seeds: number): Promise<TransferRow[]> {
  const from = await keepAidaSource(workspace);
  const rows: TransferRow[] = [];
  for (const budget of BUDGETS) {
    const pairs: RunPair[] = [];
    for (let seed = 0; seed < (budget === 0 ? 1 : seeds); seed++) {
      pairs.push({
        single: await runOnBench(workspace, bench, { budget, seed }),
        transfer: await runOnBench(workspace, bench, { budget, seed, from }),
      });
    }
    rows.push({ set: bench.set, budget, ...compareRuns(bench.test, pairs) });
  }
  return rows;
}

/** The linker on EU law: on the benchmark, with and without AIDA's weights, and in the paper's experiment. */
export async function reproduceEurlex(input: ReproduceEurlexOptions): Promise<EurlexResults> {
  const { data, work, parts: partNames, sets: setNames, seeds = 3, ...options } = input;
  const [parts, sets] = [choose("part", PARTS, partNames), choose("set", BENCH_SETS, setNames)];
  const workspace: Workspace = { data, work, options };
  const results: EurlexResults = { bench: [], transfer: [], paper: [] };

  for (const set of parts.includes("bench") || parts.includes("transfer") ? sets : []) {
    const bench = await openBench(workspace, set);
    try {
      if (parts.includes("bench")) results.bench.push(...(await runBench(workspace, bench, seeds)));
      if (parts.includes("transfer")) results.transfer.push(...(await runTransfer(workspace, bench, seeds)));
    } finally {
      bench.knowledgeBase.close();
    }
  }
  if (parts.includes("paper")) results.paper = await runPaper(workspace);
  return results;
}
