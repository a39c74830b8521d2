import { readRows as readTableRows } from "@nomen/datasets/internal";
import type { Header } from "./find-header.js";
import type { Source } from "./source.js";

export interface Row {
  cells: string[];
  /** Where it starts. */
  line: number;
}

/** The rows under a header, trimmed, and with LF for any line break in a cell. */
export async function* readRows({ file, lines }: Source, header: Header): AsyncGenerator<Row, void> {
  const batches = (async function* () {
    for await (const line of lines) yield [{ ...line, ending: "\n" }];
  })();
  const reject = (error: unknown): never => {
    throw error;
  };
  for await (const { cells, place } of readTableRows({ file, batches, reject }, header)) {
    yield { cells: cells.map((cell) => cell.trim()), line: place.line! };
  }
}
