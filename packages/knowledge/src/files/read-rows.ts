import { pipeline } from "node:stream";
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

/** The rows under a header. */
export async function* readRows({ file, lines }: Source, header: Header): AsyncGenerator<Row, void> {
  let nextLine = header.line + 1;
  const badQuote = (cause?: unknown): InputError =>
    new InputError(
      "BAD_CSV",
      'a quoted cell is not closed, or text follows its closing quote; write a quote inside one as ""',
      { file, line: nextLine, cause },
    );
  const parser = parse<string[], Row>({ delimiter: header.delimiter }).transform((cells: string[]): Row => {
    const line = nextLine++;
    for (const cell of cells) if (cell.includes("\n")) nextLine += cell.split("\n").length - 1;
    return { cells: cells.map((cell) => cell.trim()), line };
  });

  // Fed a line at a time, the parser has passed on every earlier row when it fails, which gives the place.
  async function* body(): AsyncGenerator<string> {
    for await (const { text, number } of lines) {
      if (number <= header.line) continue;
      if (number - nextLine > MOST_LINES_IN_A_ROW + parser.writableLength) throw badQuote();
      yield `${text}\n`;
    }
  }
  try {
    // The pipeline hands any failure to its last stream, whose reader reports it.
    yield* pipeline(body, parser, () => {}) as AsyncIterable<Row>;
  } catch (error) {
    throw error instanceof Error && error.message.startsWith("Parse Error") ? badQuote(error) : error;
  }
}
