import { isUtf8 } from "node:buffer";
import { InputError, type Place } from "@nomen/core";
import { checkLimit, LIMITS } from "./limits.js";
import { nameOf, readBytes, STDIN } from "./read-bytes.js";

export interface Line {
  text: string;
  /** The line break after `text`, as the file has it. */
  ending: string;
  /** Counted from 1. */
  number: number;
  /** Its bytes are not UTF-8, so U+FFFD stands for some of them. */
  isGarbled?: boolean;
}

/** Lines in the groups in which they arrived. Waiting for each line alone would take most of the time. */
export type Batches = AsyncIterable<readonly Line[]>;

const [LINE_FEED, CARRIAGE_RETURN] = [0x0a, 0x0d];
// The lines of a larger batch outlive young collections, and each full one costs more as the heap grows.
const BATCH_BYTES = 4096;
const LINE_BREAK = /\r{0,2}\n|\r/g;

/** The lines of a UTF-8 file, each as soon as it is whole. Unlike `readline`, it gives up on an endless line. */
export function readLines(path: string, signal?: AbortSignal): AsyncGenerator<Line, void> {
  return eachLine({ file: nameOf(path), batches: readBatches(path, signal) });
}

/** Stops at a garbled line. */
export async function* eachLine(input: { file: string; batches: Batches }): AsyncGenerator<Line, void> {
  for await (const batch of input.batches) {
    for (const line of batch) {
      if (line.isGarbled) throw notUtf8({ file: input.file, line: line.number });
      yield line;
    }
  }
}

export async function* readBatches(path: string, signal?: AbortSignal): AsyncGenerator<Line[], void> {
  const file = nameOf(path);
  let pending: Buffer[] = [];
  let pendingBytes = 0;
  let number = 1;

  function addLines(bytes: Buffer, isGarbled: boolean, lines: Line[]): void {
    const content = bytes.toString();
    let start = number === 1 && content.startsWith("\uFEFF") ? 1 : 0;
    while (start < content.length) {
      LINE_BREAK.lastIndex = start;
      const { 0: ending = "", index: end = content.length } = LINE_BREAK.exec(content) ?? {};
      const text = content.slice(start, end);
      lines.push({ text, ending, number: number++, isGarbled: isGarbled && text.includes("\uFFFD") });
      start = end + ending.length;
    }
  }

  function takePending(): Line[] {
    const bytes = Buffer.concat(pending);
    [pending, pendingBytes] = [[], 0];
    const lines: Line[] = [];
    const isSound = isUtf8(bytes);
    for (let start = 0; start < bytes.length; ) {
      // Taking a line at a time tells which has the bad byte.
      const end = (!isSound && bytes.indexOf(LINE_FEED, start) + 1) || bytes.length;
      const part = bytes.subarray(start, end);
      addLines(part, !isSound && !isUtf8(part), lines);
      start = end;
    }
    return lines;
  }

  for await (const chunk of inPieces(readBytes(path, signal))) {
    // A carriage return among the last two bytes may belong to a line feed that is still to come.
    const end = chunk.lastIndexOf(LINE_FEED) + 1 || chunk.lastIndexOf(CARRIAGE_RETURN, -3) + 1;
    const lineEnd = end === 0 ? chunk.length : chunk.indexOf(chunk[end - 1]!);
    checkLimit(LIMITS.lineBytes, pendingBytes + lineEnd, { file, line: number });
    if (end > 0) {
      pending.push(chunk.subarray(0, end));
      yield takePending();
    }
    pending.push(chunk.subarray(end));
    pendingBytes += chunk.length - end;
  }
  if (pendingBytes > 0) yield takePending();
}

async function* inPieces(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += BATCH_BYTES)
      yield chunk.subarray(start, start + BATCH_BYTES);
  }
}

const BINARY_FILES: readonly [name: RegExp, advice: string][] = [
  [/\.(xls[xmb]?|ods|numbers)$/i, "is a spreadsheet; export it as CSV, in UTF-8"],
  [/\.spacy$/i, "is spaCy's binary format; save each Doc.to_json() as a line"],
  [/\.(parquet|arrow)$/i, "is a binary table; save it as JSON lines, as dataset.to_json(FILE) does"],
  [/\.(zip|7z|rar|bz2|xz|zst)$/i, "is an archive; unpack it, and name what it holds"],
  [/\.(pdf|docx?|odt|pages)$/i, "is not plain text; save its text as a .txt file, in UTF-8"],
];

export function notUtf8(place: Place): InputError {
  const { file } = place;
  const advice = BINARY_FILES.find(([name]) => name.test(file))?.[1];
  if (advice) return new InputError("NOT_UTF8", advice, { file });
  const remedy =
    file === nameOf(STDIN) ? "convert it, or unpack it if it is compressed" : "save the file as UTF-8";
  return new InputError("NOT_UTF8", `is not UTF-8 text; ${remedy}`, place);
}
