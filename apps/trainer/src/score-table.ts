import type { Score, Scores } from "@nomen/metrics";
import { plainTable } from "./plain-table.js";
import { printable } from "./status-line.js";

function row(name: string, { precision, recall, f1, gold, predicted }: Score): (string | number)[] {
  return [
    printable(name),
    ...[precision, recall, f1].map((share) => (100 * share).toFixed(1)),
    gold,
    predicted,
  ];
}

export function scoreTable(title: string, scores: Scores): string {
  return plainTable(
    [title, "Precision", "Recall", "F1", "Gold", "Found"],
    [...Object.entries(scores.byType).map(([type, score]) => row(type, score)), row("All types", scores)],
  );
}
