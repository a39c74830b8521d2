import { createReadStream } from "node:fs";
import { addAbortSignal, pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { InputError, NomenError, type Place } from "@nomen/core";
import { describeCause, unreadableFile } from "@nomen/core/internal";
import { checkLineLength } from "./limits.js";

export interface Line {
  text: string;
  /** The line break after `text`, as the file has it. */
  ending: string;
  /** Counted from 1. */
  number: number;
}

export const STDIN = "-";

const LINE_FEED = 0x0a;
const AFTER_LONE_CARRIAGE_RETURN = /(?<=\r)(?!\r?\n|$)/;

/** What messages call the file at `path`. */
export function nameOf(path: string): string {
  return path === STDIN ? "stdin" : path;
}

/** The lines of a UTF-8 file, each as soon as it is whole. Unlike `readline`, it gives up on an endless line. */
export async function* readLines(path: string, signal?: AbortSignal): AsyncGenerator<Line, void> {
  const file = nameOf(path);
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let pending = "";
  let number = 1;

  function takePending(): Line[] {
    const parts = pending.includes("\r") ? pending.split(AFTER_LONE_CARRIAGE_RETURN) : [pending];
    pending = "";
    return parts.map((part) => {
      let end = part.length;
      while (part[end - 1] === "\n" || part[end - 1] === "\r") end--;
      return { text: part.slice(0, end), ending: part.slice(end), number: number++ };
    });
  }

  try {
    for await (const chunk of openBytes(path, signal)) {
      // Decoding a line at a time tells which line has the bad byte.
      for (let start = 0; start < chunk.length; ) {
        const end = chunk.indexOf(LINE_FEED, start) + 1 || chunk.length;
        pending += decoder.decode(chunk.subarray(start, end), { stream: true });
        checkLineLength(pending.length, { file, line: number });
        if (chunk[end - 1] === LINE_FEED) for (const line of takePending()) yield line;
        start = end;
      }
    }
    pending += decoder.decode();
    if (pending !== "") yield* takePending();
  } catch (error) {
    signal?.throwIfAborted();
    throw explain(error, { file, line: number });
  }
}

/** The bytes of a file, unpacked if its name ends in `.gz`. */
export async function* readBytes(path: string, signal?: AbortSignal): AsyncGenerator<Buffer, void> {
  try {
    yield* openBytes(path, signal);
  } catch (error) {
    signal?.throwIfAborted();
    throw explain(error, { file: nameOf(path) });
  }
}

/** As `readBytes`, with failures left as they are. `onRead` is told how much of the packed file has been read. */
export async function* openBytes(
  path: string,
  signal?: AbortSignal,
  onRead?: (bytes: number) => void,
): AsyncGenerator<Buffer, void> {
  const source = path === STDIN ? process.stdin : createReadStream(path);
  // The pipeline hands any failure to its last stream, whose reader reports it.
  const bytes: Readable = /\.gz$/i.test(path) ? pipeline(source, createGunzip(), () => {}) : source;
  for await (const chunk of signal ? addAbortSignal(signal, bytes) : bytes) {
    onRead?.(source.bytesRead);
    yield chunk;
  }
}

function explain(cause: unknown, { file, line }: Place): NomenError {
  if (cause instanceof NomenError) return cause;
  const { code } = cause as NodeJS.ErrnoException;
  if (code === "ERR_ENCODING_INVALID_ENCODED_DATA") {
    if (/\.(xls[xmb]?|ods|numbers)$/i.test(file)) {
      return new InputError("NOT_UTF8", "is a spreadsheet; export it as CSV, in UTF-8", { file, cause });
    }
    const remedy =
      file === nameOf(STDIN) ? "convert it, or unpack it if it is compressed" : "save the file as UTF-8";
    return new InputError("NOT_UTF8", `is not UTF-8 text; ${remedy}`, { file, line, cause });
  }
  if (code?.startsWith("Z_")) {
    const message = `cannot be unpacked: ${describeCause(cause)}; copy it again, or drop ".gz" if it is not gzip`;
    return new InputError("BAD_GZIP", message, { file, cause });
  }
  return unreadableFile(file, cause);
}
