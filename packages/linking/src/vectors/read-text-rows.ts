import { InputError, type Place } from "@nomen/core";
import { readLines } from "@nomen/datasets/internal";
import { parseHeader, type VectorRow } from "./vector-row.js";

/** A word and its numbers on each line. The header, or else the first row, sets the width. */
export async function* readTextRows(file: string, signal?: AbortSignal): AsyncGenerator<VectorRow> {
  let header: ReturnType<typeof parseHeader>;
  let width: number | undefined;
  let count = 0;
  try {
    for await (const { text, number } of readLines(file, signal)) {
      // Not \s, since U+00A0 can be a word.
      const cells = text.match(/[^ \t]+/g);
      if (!cells) continue;
      if (width === undefined) {
        header = parseHeader(text);
        width = header?.width ?? cells.length - 1;
        if (header) continue;
      }
      count++;
      yield parseRow(cells, width, { file, line: number });
    }
  } catch (cause) {
    if (!(cause instanceof InputError) || cause.code !== "NOT_UTF8") throw cause;
    const message = "is not UTF-8 text; if it is in word2vec's binary format, end its name in .bin";
    throw new InputError(cause.code, message, { file, line: cause.line, cause });
  }
  if (header && header.count !== count) {
    const message = `has ${count} words, but its first line says ${header.count}; copy it again, or correct that line`;
    throw new InputError("BAD_WORD_VECTORS", message, { file });
  }
}

function parseRow(cells: readonly string[], width: number, place: Place): VectorRow {
  const refuse = (problem: string): never => {
    throw new InputError(
      "BAD_WORD_VECTORS",
      `${problem}; give a word and its numbers on each line, with blanks between`,
      place,
    );
  };
  if (width === 0) refuse("has no numbers");
  // A few of GloVe's words hold blanks, as ". . ." does.
  const wordCells = cells.length - width;
  if (wordCells < 1 || (wordCells > 1 && !Number.isNaN(Number(cells[wordCells - 1])))) {
    refuse(`expected ${width} numbers, found ${cells.length - 1}`);
  }
  const vector = new Float32Array(width);
  for (let i = 0; i < width; i++) {
    vector[i] = Number(cells[wordCells + i]);
    if (!Number.isFinite(vector[i]))
      refuse(`${JSON.stringify(cells[wordCells + i]!.slice(0, 40))} is not a number`);
  }
  // A copy, since a slice would keep its whole line alive.
  return { word: Buffer.from(cells.slice(0, wordCells).join(" ")).toString(), vector };
}
