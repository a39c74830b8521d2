import Table from "cli-table3";

/** A table whose first column holds names, and whose others hold figures. */
export function plainTable(head: string[], rows: (string | number)[][]): string {
  const table = new Table({
    head,
    colAligns: head.map((_, column) => (column === 0 ? "left" : "right")),
    style: { head: [], border: [], compact: true },
  });
  table.push(...rows);
  return `${table}\n`;
}
