import { quote } from "@nomen/datasets/internal";
import type { Header } from "./find-header.js";
import type { Row } from "./read-rows.js";
import type { Source } from "./source.js";

const LIST = /[|;\n]|^\[/;

/** Warns once of each column of lists that holds commas and never a separator, as its writer may have meant them to part it. */
export function watchCommas({ fields }: Header, { warn }: Source) {
  const suspects = new Map<"aliases" | "links", { cell: string; line: number } | undefined>();
  for (const field of ["aliases", "links"] as const) if (fields.has(field)) suspects.set(field, undefined);
  return {
    see({ cells, line }: Row): void {
      for (const [field, first] of suspects) {
        const cell = cells[fields.get(field)!] ?? "";
        if (LIST.test(cell)) suspects.delete(field);
        else if (!first && cell.includes(",")) suspects.set(field, { cell, line });
      }
    },
    report(): void {
      for (const [field, first] of suspects) {
        if (first)
          warn(
            first.line,
            `${quote(first.cell)} is read as one, since commas do not part ${field}; "|" does`,
          );
      }
    },
  };
}
