import { basename, dirname, join, resolve, sep } from "node:path";
import { type Document, InputError } from "@nomen/core";
import { eachLine, isFolder, listFiles, STDIN } from "@nomen/io";
import { readingView } from "@nomen/tokenization";
import { ANNOTATIONS } from "../formats/brat/read-brat.js";
import { readTextInParts } from "../formats/text/read-text.js";
import { isWned } from "../formats/wned/open-wned.js";
import { checkSource } from "./locate-source.js";
import { type ReadOptions, streamWith } from "./read-documents.js";
import { READERS } from "./readers.js";

export interface Source {
  path: string;
  /** The id of a plain text that was found in a folder: its path from there. */
  name?: string;
  /** Set when files of one name would otherwise get one id. */
  idRoot?: string;
}

/** brat's, Hugging Face's description of a set, and Office's lock on a file that is open. */
const SETTINGS = /^((annotation|visual|tools|kb_shortcuts)\.conf|dataset_info\.json|~\$.*\.(doc|xls)[xm])$/;

/** What to read for texts to predict on: each folder gives its files. A name that leads nowhere is refused, unless `onBadRecord` is to hear of it when it is read. */
export async function listSources(names: readonly string[], options: ReadOptions): Promise<Source[]> {
  const sources: Source[][] = [];
  for (const path of names) {
    const isSet = options.format === "brat" || options.format === "wned" || (await isWned(path));
    if (isSet || !(await isFolder(path))) {
      if (!options.onBadRecord) await checkSource(path, options);
      sources.push([{ path }]);
      continue;
    }
    const files = (await listFiles(path)).filter(
      (name) => !ANNOTATIONS.test(name) && !SETTINGS.test(basename(name)),
    );
    if (files.length === 0) throw new InputError("EMPTY_FILE", "is a folder with no files", { file: path });
    sources.push(files.map((name) => ({ path: join(path, name), name })));
  }
  const idRoot = await findIdRoot(names);
  return idRoot === undefined ? sources.flat() : sources.flat().map((source) => ({ ...source, idRoot }));
}

/** If files of one name are among some files and folders, the nearest folder that holds them all. */
export async function findIdRoot(names: readonly string[]): Promise<string | undefined> {
  const paths = [...new Set(names.filter((name) => name !== STDIN).map((name) => resolve(name)))];
  if (paths.length < 2) return undefined;
  const owners = new Map<string, string>();
  let [root, hasClash] = [dirname(paths[0]!), false];
  for (const path of paths) {
    while (!path.startsWith(join(root, sep)) && root !== dirname(root)) root = dirname(root);
    for (const name of (await isFolder(path)) ? await listFiles(path) : [basename(path)]) {
      const id = name.replace(ANNOTATIONS, ".txt");
      hasClash ||= (owners.get(id) ?? path) !== path;
      owners.set(id, path);
    }
  }
  return hasClash ? root : undefined;
}

/** The documents of each source in turn. `onBadRecord` also hears of a file that fails, and the next is read. */
export function streamSources(sources: readonly Source[], options: ReadOptions): AsyncGenerator<Document> {
  return streamEach(sources, options, READERS);
}

/** As `streamSources`, but a plain text comes in parts, so that it may be longer than a document may. */
export function streamCorpus(sources: readonly Source[], options: ReadOptions): AsyncGenerator<Document> {
  return streamEach(sources, options, { ...READERS, text: readTextInParts });
}

async function* streamEach(
  sources: readonly Source[],
  options: ReadOptions,
  readers: typeof READERS,
): AsyncGenerator<Document> {
  for (const { path, name, idRoot = options.idRoot } of sources) {
    try {
      yield* streamWith(path, { ...options, idRoot }, { name, readers });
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
    for await (const read of streamWith(path, { ...options, textOnly: true }, { readers }))
      yield read.blocks ? readingView(read).text.replaceAll("\f", "\n") : read.text;
  }
}
