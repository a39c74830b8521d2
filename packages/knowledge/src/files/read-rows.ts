import { InputError } from "@nomen/core";
import { parse } from "fast-csv";
import type { Header } from "./find-header.js";
import type { Source } from "./source.js";

export interface Row {
  cells: string[];
  /** Where it starts. */
  line: number;
}

/** fast-csv reads an open cell again with every new line, so a stray quote must not run to the end of the file. */
const MOST_LINES_IN_A_ROW = 500;

/** The rows under a header. fast-csv gives no places, so it is fed a line at a time. */
export async function* readRows({ file, lines }: Source, header: Header): AsyncGenerator<Row, void> {
  // Each write is told of its own failure.
  const parser = parse({ delimiter: header.delimiter, trim: true }).on("error", () => {});
  let start: number | undefined;
  const badQuote = (cause?: unknown): InputError => {
    const message =
      `a quoted cell is not closed within ${MOST_LINES_IN_A_ROW} lines, or text follows its closing quote; ` +
      'write a quote inside one as ""';
    return new InputError("BAD_CSV", message, { file, line: start, cause });
  };

  for await (const { text, number } of lines) {
    if (number <= header.line) continue;
    start ??= number;
    const failure = await new Promise((resolve) => parser.write(`${text}\n`, resolve));
    if (failure || number - start >= MOST_LINES_IN_A_ROW) throw badQuote(failure);
    const cells: string[] | null = parser.read();
    if (cells === null) continue;
    yield { cells, line: start };
    start = undefined;
  }
  if (start !== undefined) throw badQuote();
}
