import type { Line } from "@nomen/datasets/internal";
import type { Columns } from "./columns.js";

/** An open file, as the reader of each format gets it. */
export interface Source {
  /** What to call it in messages. */
  file: string;
  /** Its first lines that are not blank: enough to tell the format and find a header. */
  head: readonly Line[];
  /** All its lines, those of `head` too. They can be read once. */
  lines: AsyncIterable<Line>;
  columns: Columns;
  warn(line: number, message: string): void;
}
