import { InputError } from "@nomen/core";
import type { EurlexResults } from "@nomen/experiments/internal";
import { type ReproduceProgress, reproduceEurlex } from "@nomen/experiments/internal";
import { pathVariable } from "@nomen/io";
import type { Command } from "commander";
import type { Context } from "../../context.js";
import { print, printJson } from "../../terminal/print.js";
import { percent, plainTable } from "../../terminal/tables.js";
import {
  addLinkingExperimentOptions,
  hereOrOnQueue,
  names,
  type ReproduceFlags,
  showRunProgress,
} from "./shared.js";

interface ReproduceEurlexFlags extends ReproduceFlags {
  parts?: string[];
  sets?: string[];
}

export function define(command: Command, context: Context): void {
  addLinkingExperimentOptions(command)
    .option("--parts <names>", "some of bench, transfer and paper, parted by commas (default: all)", names)
    .option("--sets <names>", "cases, acts or both, for bench and transfer (default: both)", names)
    .addHelpText(
      "after",
      `
Parts, and what each reads from the data folder:
  bench     the default linker beside two baselines: eurlex-bench
  transfer  from AIDA beside single training, by training mentions: also the sets of reproduce aida
  paper     Elnaggar, Otto and Matthes, with one seed: eurlex-sum, eurovoc and the sets of reproduce aida

Example:
  nomen reproduce eurlex --data ~/data --parts bench --sets acts --seeds 1`,
    )
    .action((flags) => reproduce(flags, context));
}

async function reproduce(flags: ReproduceEurlexFlags, context: Context): Promise<void> {
  const { status, signal } = context;
  const { data = pathVariable("NOMEN_DATA"), out: work = "eurlex-runs", json, queue, ...options } = flags;
  if (!data)
    throw new InputError("MISSING_DATA_SET", "name the folder that holds the sets with --data or NOMEN_DATA");
  const onProgress = (progress: ReproduceProgress): void => showRunProgress(progress, status);
  const results = await hereOrOnQueue(flags, context, (delegate) =>
    reproduceEurlex({ ...options, data, work, signal, onProgress, delegate }),
  );
  status.clear();
  await (json ? printJson(results) : print(eurlexTables(results)));
}

const BENCH_NOTE = `Test accuracy of the default linker. A mention whose answer is not among its candidates counts as wrong.
`;

const TRANSFER_NOTE = `Test accuracy of the default linker. The difference is transfer minus single training on the same mentions, with
a 95% bootstrap interval over test documents. A verdict needs the interval and every seed on one side of 0.
Only the rows for all mentions use the dev set, and the acts' priors, which count the whole training set.
`;

const PAPER_NOTE = `The global model, with every mention linked. F1's precision counts only mentions that have a candidate.
EUR-Lex's labels are machine-made, and AIDA's pooled lists already hold the right entity. The last column is
the test F1 of Elnaggar, Otto and Matthes, on other documents, labels and lists, so it does not compare.
`;

/** As the paper prints them. Its small and large corpora are called 1k and 20k. */
const PUBLISHED: Record<string, string> = {
  "eurlex-small single": "98.29",
  "eurlex-small transfer-all": "98.90",
  "eurlex-large single": "98.01",
  "eurlex-large transfer-all": "98.01",
  "aida single": "90.1",
  "aida transfer-all": "88.8",
};

function signed(share: number): string {
  const size = percent(Math.abs(share));
  return Number(size) === 0 ? size : `${share < 0 ? "-" : "+"}${size}`;
}

function benchTable(rows: EurlexResults["bench"]): string {
  const head = [
    "Test set",
    "Mentions",
    "Pairs",
    "Candidates",
    "Recall",
    "Prior",
    "+ TF-IDF",
    "Linker",
    "By seed",
  ];
  const cells = rows.map((row) => [
    row.subset === "all" ? row.set : `${row.set}, ${row.subset}`,
    row.mentions,
    row.pairs,
    row.candidates.toFixed(1),
    ...[row.recall, row.prior, row.tfIdf, row.linker].map(percent),
    row.linkerBySeed.map(percent).join(" "),
  ]);
  return plainTable(head, cells) + BENCH_NOTE;
}

function transferTable(rows: EurlexResults["transfer"]): string {
  const head = ["Set", "Mentions", "Single", "Transfer", "Difference", "Interval", "By seed", "Verdict"];
  const cells = rows.map((row) => [
    row.set,
    row.budget,
    percent(row.single),
    percent(row.transfer),
    signed(row.difference),
    `${signed(row.low)} to ${signed(row.high)}`,
    row.differenceBySeed.map(signed).join(" "),
    row.verdict,
  ]);
  return plainTable(head, cells) + TRANSFER_NOTE;
}

function paperTable(rows: EurlexResults["paper"]): string {
  const head = [
    "Set",
    "System",
    "Train F1",
    "Test F1",
    "Test mentions",
    "With a candidate",
    "Right",
    "Paper",
  ];
  const cells = rows.map(({ set, system, train, test }) => [
    set,
    system,
    ...[train, test].map(({ f1 }) => (100 * f1).toFixed(2)),
    test.gold,
    test.predicted,
    test.correct,
    PUBLISHED[`${set} ${system}`] ?? "",
  ]);
  return plainTable(head, cells) + PAPER_NOTE;
}

/** A table for each part that has rows. */
function eurlexTables({ bench, transfer, paper }: EurlexResults): string {
  return [
    bench.length > 0 && benchTable(bench),
    transfer.length > 0 && transferTable(transfer),
    paper.length > 0 && paperTable(paper),
  ]
    .filter(Boolean)
    .join("\n");
}
