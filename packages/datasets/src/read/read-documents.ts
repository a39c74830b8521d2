import { basename, dirname, posix, relative, sep } from "node:path";
import { type Document, type DownloadProgress, describePlace, InputError } from "@nomen/core";
import { detectFileType, gatherBytes, isRefusedFile } from "@nomen/documents";
import { isFolder, nameOf, readBatches, readBytes, STDIN } from "@nomen/io";
import { readBrat } from "../formats/brat/read-brat.js";
import type { Format, Input, LayoutOptions } from "../formats/format.js";
import { isProject } from "../formats/project/project-file.js";
import { readProject } from "../formats/project/read-project.js";
import { readWned } from "../formats/wned/read-wned.js";
import { detectFormat, readHead } from "./detect-format.js";
import { locateSource } from "./locate-source.js";
import { isFileType, readWholeFile } from "./read-whole-file.js";
import { FORMATS, type LineFormat, READERS } from "./readers.js";

export interface ReadOptions extends LayoutOptions {
  /** Detected from the content when absent. A public set always has its own. */
  format?: Format;
  /** Such as `windows-1252` or `utf-16le`. Detected from the bytes when absent. */
  encoding?: string;
  /** Ids that come from files' names are their paths from this folder. See `findIdRoot`. */
  idRoot?: string;
  /** Set for gold data, so that a labelling project gives its held-out sentences, and not those for training. */
  heldOut?: boolean;
  /** Told of each bad record, which is then skipped. Without it, the first one is thrown. */
  onBadRecord?(error: InputError): void;
  /** Told of a document or workbook that is scanned, encrypted, damaged or too large, which is then skipped. */
  onRefusedFile?(error: InputError): void;
  /** Told of whatever was left out. */
  onWarning?(message: string): void;
  /** Called while a public set is downloaded. */
  onProgress?(progress: DownloadProgress): void;
  signal?: AbortSignal;
}

/**
 * Yields each document as soon as it is read.
 * @param source - A file, which may be gzipped; a brat or WNED folder; a labelling project; `-` for stdin; or a public set such as `crossner:music:test`.
 */
export function streamDocuments(source: string, options: ReadOptions = {}): AsyncIterable<Document> {
  return streamWith(source, options);
}

/** All the documents that {@link streamDocuments} yields. */
export function readDocuments(source: string, options: ReadOptions = {}): Promise<Document[]> {
  return collect(streamDocuments(source, options));
}

/** The id of a document that is a whole file: its name, or its path from `idRoot`. Stdin has none. */
export function idOfFile(path: string, idRoot?: string): string | undefined {
  if (path === STDIN) return undefined;
  return idRoot === undefined ? basename(path) : relative(idRoot, path).replaceAll(sep, "/");
}

const AS_PUBLISHED = {
  encoding: "utf-8",
  tokenColumn: undefined,
  tagColumn: undefined,
  outsideTag: undefined,
};

interface Reading {
  detect?(input: Input): LineFormat;
  readers?: typeof READERS;
  /** The id of a plain text, if not its file's name. */
  name?: string;
}

export async function* streamWith(
  source: string,
  given: ReadOptions,
  { detect = detectFormat, readers = READERS, name }: Reading = {},
): AsyncGenerator<Document> {
  const { signal, onBadRecord, idRoot } = given;
  if (given.format !== undefined && !FORMATS.includes(given.format)) {
    const message = `there is no format "${given.format}"; choose from ${FORMATS.join(", ")}`;
    throw new InputError("UNKNOWN_FORMAT", message);
  }
  signal?.throwIfAborted();
  const { path, format = given.format, holds, isPublic, part } = await locateSource(source, given);
  const options = isPublic ? { ...given, ...AS_PUBLISHED } : given;
  const listeners: Pick<Input, "warn" | "reject"> = {
    warn: (place, message) => options.onWarning?.(`${describePlace(place)}: ${message}`),
    reject(error) {
      if (!onBadRecord || !(error instanceof InputError)) throw error;
      onBadRecord(error);
    },
  };
  if (format === "wned" || format === "brat") {
    const folder =
      (await isFolder(path)) || (format === "wned" && !/\.xml$/i.test(path)) ? path : dirname(path);
    const documents = format === "wned" ? readWned(path, options) : readBrat(path, listeners, options);
    for await (const document of documents) {
      if (idRoot !== undefined) document.id = posix.join(idOfFile(folder, idRoot)!, document.id!);
      yield document;
    }
    return;
  }

  const file = nameOf(path);
  const opened = {
    ...options,
    ...listeners,
    file,
    name: (idRoot === undefined && name) || idOfFile(path, idRoot),
  };
  const chunks = readBytes(path, { signal });
  let type: Format | undefined;
  try {
    const { value: first = Buffer.alloc(0) } = await chunks.next();
    if (part !== undefined || isProject(first)) {
      yield* await readProject(path, part ?? (options.heldOut ? "held-out" : undefined), listeners.warn);
      return;
    }
    const bytes = (async function* () {
      yield first;
      yield* chunks;
    })();
    type = format ?? detectFileType(path, first);
    let documents: AsyncIterable<Document>;
    if (isFileType(type)) documents = readWholeFile(await gatherBytes(bytes, file), type, opened);
    else {
      const input: Input = { ...opened, ...(await readHead(readBatches(path, { ...options, bytes }))) };
      documents = readers[type ?? detect(input)](input);
    }
    for await (const document of documents) {
      signal?.throwIfAborted();
      if (holds?.(document) ?? true) yield document;
    }
  } catch (error) {
    if (!options.onRefusedFile || !isFileType(type) || !isRefusedFile(error)) throw error;
    options.onRefusedFile(error);
  } finally {
    await chunks.return();
  }
}

export async function collect(documents: AsyncIterable<Document> | Iterable<Document>): Promise<Document[]> {
  const all: Document[] = [];
  for await (const document of documents) all.push(document);
  return all;
}
