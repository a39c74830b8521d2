import type { MoclRow, MoclTables } from "@nomen/experiments/internal";
import { plainTable } from "../plain-table.js";
import { formatDuration } from "../status-line.js";
import { percent } from "./link-score-table.js";

const SWEPT: Record<MoclRow["part"], string[]> = {
  main: [],
  negatives: ["Negatives"],
  bridges: ["Bridge"],
  gamma: ["γ"],
};

const optional = (share: number | undefined): string => (share === undefined ? "" : percent(share));

/** To the two decimals that the papers print. */
const asPublished = (share: number | undefined): string =>
  share === undefined ? "" : (100 * share).toFixed(2);

function partTable(part: MoclRow["part"], rows: readonly MoclRow[]): string {
  const figures = [
    "Seeds",
    "F1",
    "±",
    "Published",
    "Wrong\ntype",
    "Calibration\nerror",
    "Training",
    "CPU time",
  ];
  return plainTable(
    ["System", ...SWEPT[part], "Domain", ...figures],
    rows.map((row) => [
      row.system,
      ...(row.variant === undefined ? [] : [row.variant]),
      row.domain,
      row.f1BySeed.length,
      ...[row.f1, row.spread].map(optional),
      asPublished(row.published),
      ...[row.wrongTypeShare, row.calibrationError].map(optional),
      ...[row.seconds, row.cpuSeconds].map(formatDuration),
    ]),
  );
}

function quotedTable(quoted: MoclTables["quoted"]): string {
  return plainTable(
    ["Published test F1", ...Object.keys(quoted[0]!.f1)],
    quoted.map(({ system, f1 }) => [system, ...Object.values(f1).map(asPublished)]),
  );
}

export function moclTables({ rows, quoted }: MoclTables, split: string, schedule: string): string {
  const tables = [...new Set(rows.map(({ part }) => part))].map((part) =>
    partTable(
      part,
      rows.filter((row) => row.part === part),
    ),
  );
  const notes = [
    `Means on the ${split} sets, by exact span and type. ± is F1's standard deviation over the seeds.`,
    "Wrong type is the share of the errors that have the right span.",
  ];
  if (rows.some(({ usesSource }) => usesSource)) {
    notes.push(
      `The paper's systems ran on the ${schedule} schedule, from Twitter's public training set of 3,373 tweets.`,
      "The published figures are on the paper schedule, from 4,290 tweets.",
      "Ours decode the best legal tag sequence, which scores higher than the best tag for each word.",
    );
    if (schedule === "paper" && split === "dev") notes.push("That schedule stops by these same dev sets.");
  }
  return `${tables.join("")}${split === "test" ? quotedTable(quoted) : ""}${notes.join("\n")}\n`;
}
