import type { Score, Scores } from "@nomen/metrics";
import Table from "cli-table3";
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
  const table = new Table({
    head: [title, "Precision", "Recall", "F1", "Gold", "Found"],
    colAligns: ["left", "right", "right", "right", "right", "right"],
    style: { head: [], border: [], compact: true },
  });
  table.push(
    ...Object.entries(scores.byType).map(([type, score]) => row(type, score)),
    row("All types", scores),
  );
  return `${table}\n`;
}
