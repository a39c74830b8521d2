import type { LinkScores } from "@nomen/metrics";
import Table from "cli-table3";

export const percent = (share: number): string => (100 * share).toFixed(1);

export function linkScoreTable(scores: LinkScores): string {
  const { gold, accuracy, precision, f1, candidateRecall, noEntry } = scores;
  const table = new Table({ colAligns: ["left", "right"], style: { head: [], border: [], compact: true } });
  table.push(
    ["Mentions with an entry", gold],
    ["Accuracy (recall)", percent(accuracy)],
    ["Precision", percent(precision)],
    ["F1", percent(f1)],
    ["Candidate recall", percent(candidateRecall)],
  );
  if (noEntry.gold > 0)
    table.push(["Mentions with no entry", noEntry.gold], ["Of those, linked", noEntry.linked]);
  return `${table}\n`;
}
