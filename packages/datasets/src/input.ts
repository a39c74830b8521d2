import type { Line } from "./read-lines.js";

/** An open file, as the reader of each format gets it. */
export interface Input {
  /** What to call it in messages. */
  file: string;
  /** Its name without its folder; stdin has none. */
  name: string | undefined;
  /** Its first lines: enough to tell the format and the layout. */
  head: readonly Line[];
  /** All its lines, those of `head` too. They can be read once. */
  lines: AsyncIterable<Line>;
  strict: boolean;
  warn(line: number, message: string): void;
}
