import { basename } from "node:path";
import { type Document, type DownloadProgress, InputError } from "@nomen/core";
import { describePlace } from "@nomen/core/internal";
import { detectFormat, readHead } from "./detect-format.js";
import { FORMATS, type Format, type LineFormat, READERS } from "./formats.js";
import type { Input } from "./input.js";
import { locateSource } from "./locate-source.js";
import { type Line, nameOf, readLines, STDIN } from "./read-lines.js";
import { readWned } from "./read-wned.js";

export interface ReadOptions {
  /** Detected from the content when absent. A public set always has its own. */
  format?: Format;
  /** Leaves out entities whose tags are ill-formed, such as `O I-X`. By default they count, as in conlleval. */
  strict?: boolean;
  /** Told of whatever was left out. */
  onWarning?(message: string): void;
  /** Called while a public set is downloaded. */
  onProgress?(progress: DownloadProgress): void;
  signal?: AbortSignal;
}

/**
 * Yields each document as soon as it is read.
 * @param source - A file, which may be gzipped; a WNED folder or archive; `-` for stdin; or a public set such as `crossner:music:test`.
 */
export function streamDocuments(source: string, options: ReadOptions = {}): AsyncIterable<Document> {
  return streamWith(source, options, (input, format) => READERS[format ?? detectFormat(input.head)](input));
}

/** All the documents that {@link streamDocuments} yields. */
export function readDocuments(source: string, options: ReadOptions = {}): Promise<Document[]> {
  return collect(streamDocuments(source, options));
}

/** Opens a file of lines for `read`, which is told the format if it needs no detecting. WNED has its own reader. */
export async function* streamWith(
  source: string,
  options: ReadOptions,
  read: (input: Input, format: LineFormat | undefined) => AsyncIterable<Document>,
): AsyncGenerator<Document> {
  const { signal, strict = false } = options;
  if (options.format !== undefined && !FORMATS.includes(options.format)) {
    const message = `there is no format "${options.format}"; choose from ${FORMATS.join(", ")}`;
    throw new InputError("UNKNOWN_FORMAT", message);
  }
  signal?.throwIfAborted();
  const { path, format = options.format, holds } = await locateSource(source, options);
  if (format === "wned") return yield* readWned(path, options);
  const file = nameOf(path);
  const rest = readLines(path, signal);
  try {
    const head = await readHead(rest);
    const input: Input = {
      file,
      name: path === STDIN ? undefined : basename(path),
      head,
      lines: rejoin(head, rest),
      strict,
      warn: (line, message) => options.onWarning?.(`${describePlace({ file, line })}: ${message}`),
    };
    for await (const document of read(input, format)) {
      signal?.throwIfAborted();
      if (holds?.(document) ?? true) yield document;
    }
  } finally {
    await rest.return();
  }
}

export async function collect(documents: AsyncIterable<Document>): Promise<Document[]> {
  const all: Document[] = [];
  for await (const document of documents) all.push(document);
  return all;
}

async function* rejoin(head: readonly Line[], rest: AsyncIterable<Line>): AsyncGenerator<Line> {
  yield* head;
  yield* rest;
}
