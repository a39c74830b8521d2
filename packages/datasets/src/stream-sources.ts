import { basename, join } from "node:path";
import { type Document, InputError } from "@nomen/core";
import { ANNOTATIONS } from "./brat/read-brat.js";
import { READERS } from "./formats.js";
import { isFolder, listFiles } from "./list-files.js";
import { checkSource } from "./locate-source.js";
import { type ReadOptions, streamWith } from "./read-documents.js";
import { eachLine } from "./read-lines.js";
import { isWned } from "./wned-files.js";

export interface Source {
  path: string;
  /** The id of a plain text that was found in a folder: its path from there. */
  name?: string;
}

/** brat's, and Hugging Face's description of a set. */
const SETTINGS = /^((annotation|visual|tools|kb_shortcuts)\.conf|dataset_info\.json)$/;

/** What to read for texts to predict on: each folder gives its files. A name that leads nowhere is refused. */
export async function listSources(names: readonly string[], options: ReadOptions): Promise<Source[]> {
  const sources: Source[][] = [];
  for (const path of names) {
    const isSet = options.format === "brat" || options.format === "wned" || (await isWned(path));
    if (isSet || !(await isFolder(path))) {
      await checkSource(path, options);
      sources.push([{ path }]);
      continue;
    }
    const files = (await listFiles(path)).filter(
      (name) => !ANNOTATIONS.test(name) && !SETTINGS.test(basename(name)),
    );
    if (files.length === 0) throw new InputError("EMPTY_FILE", "is a folder with no files", { file: path });
    sources.push(files.map((name) => ({ path: join(path, name), name })));
  }
  return sources.flat();
}

/** The documents of each source in turn. `onBadRecord` also hears of a file that fails, and the next is read. */
export async function* streamSources(
  sources: readonly Source[],
  options: ReadOptions,
): AsyncGenerator<Document> {
  for (const { path, name } of sources) {
    try {
      yield* streamWith(path, options, { name });
    } catch (error) {
      if (!options.onBadRecord || !(error instanceof InputError)) throw error;
      options.onBadRecord(error);
    }
  }
}

/** Raw text. A corpus is often one file, far longer than a document may be, so plain text goes a line at a time. */
export async function* streamPassages(
  sources: readonly Source[],
  options: ReadOptions,
): AsyncGenerator<string> {
  const readers = { ...READERS, text: eachLine };
  for (const { path } of sources) {
    for await (const { text } of streamWith(path, options, { readers })) yield text;
  }
}
