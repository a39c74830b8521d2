import { InputError } from "@nomen/core";
import { readBytes } from "@nomen/datasets/internal";
import { parseHeader, type VectorRow } from "./vector-row.js";

const LONGEST_WORD_BYTES = 10_000;

/** word2vec's binary format: a header line, then each word, a blank and its little-endian floats. */
export async function* readBinaryRows(file: string, signal?: AbortSignal): AsyncGenerator<VectorRow> {
  const refuse = (problem: string): never => {
    throw new InputError(
      "BAD_WORD_VECTORS",
      `${problem}; a name that ends in .bin needs word2vec's binary format, whole`,
      { file },
    );
  };
  let header: ReturnType<typeof parseHeader>;
  let pending: Buffer = Buffer.alloc(0);
  let count = 0;

  for await (const chunk of readBytes(file, signal)) {
    pending = Buffer.concat([pending, chunk]);
    if (!header) {
      const end = pending.indexOf("\n") + 1;
      if (end === 0 && pending.length < LONGEST_WORD_BYTES) continue;
      header =
        parseHeader(pending.toString("latin1", 0, end)) ?? refuse("does not open with a count and a width");
      pending = pending.subarray(end);
    }
    while (true) {
      const start = pending.indexOf(" ") + 1;
      if ((start || pending.length) > LONGEST_WORD_BYTES) refuse(`word ${count + 1} has no end`);
      const end = start + 4 * header.width;
      if (start === 0 || end > pending.length) break;
      const vector = new Float32Array(Uint8Array.from(pending.subarray(start, end)).buffer);
      count++;
      if (!vector.every(Number.isFinite)) refuse(`word ${count} has a value that is not a number`);
      // The original tool ends each row with a line break, and others do not.
      yield { word: pending.toString("utf8", 0, start - 1).replace(/^\n/, ""), vector };
      pending = pending.subarray(end);
    }
  }
  if (header && (count !== header.count || pending.toString().trim() !== "")) {
    refuse(
      `its first line says ${header.count} words of ${header.width} numbers, but it breaks off after ${count}`,
    );
  }
}
