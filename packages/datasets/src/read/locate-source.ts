import { access, constants, stat } from "node:fs/promises";
import { join } from "node:path";
import { type Document, type DownloadProgress, InputError, NomenError, unreadableFile } from "@nomen/core";
import { cacheFolder, download, pathVariable, STDIN } from "@nomen/io";
import { isBrat } from "../formats/brat/read-brat.js";
import type { Format } from "../formats/format.js";
import { PART_SUFFIX, type ProjectPart } from "../formats/project/read-project.js";
import { isWned } from "../formats/wned/open-wned.js";
import { findLinkingSet, LINKING_SET_NAMES, locateOwnCopy } from "../public/linking-sets.js";
import { findPublicFile, PUBLIC_SET_NAMES, type PublicFile } from "../public/public-sets.js";

interface FetchOptions {
  format?: Format;
  onProgress?: (progress: DownloadProgress) => void;
  signal?: AbortSignal;
}

interface Location {
  path: string;
  /** Absent when only the content can tell. */
  format?: Format;
  /** Its encoding and its columns are known, whatever is said of the user's files. */
  isPublic?: boolean;
  /** Picks one split from a file that holds several. */
  holds?(document: Document): boolean;
  /** Of a labelling project, where the name says which. */
  part?: ProjectPart;
}

/** What to read for a path or a public set's name. */
export async function locateSource(source: string, options: FetchOptions): Promise<Location> {
  if (source === "") throw new InputError("UNREADABLE_FILE", "the file's name is empty; give a path");
  if (source === STDIN) return { path: source };
  if (await isWned(source)) return { path: source, format: "wned" };
  if (!options.format && (await isBrat(source))) return { path: source, format: "brat" };
  if (await isFile(source)) return { path: source };
  const suffix = PART_SUFFIX.exec(source);
  if (suffix) return { path: source.slice(0, suffix.index), part: suffix[1] as ProjectPart };
  const linkingSet = findLinkingSet(source);
  if (linkingSet) {
    const { format, holds } = linkingSet;
    return { path: locateOwnCopy(linkingSet, pathVariable("NOMEN_DATA")), format, holds, isPublic: true };
  }
  const publicFile = findPublicFile(source);
  if (publicFile)
    return { path: await fetchPublicFile(publicFile, options), format: "columns", isPublic: true };
  if (/^[\w-]{2,}(:\w+)+$/.test(source)) {
    const message = `is neither a file nor a public set; the sets are ${PUBLIC_SET_NAMES}, and with links ${LINKING_SET_NAMES}`;
    throw new InputError("UNKNOWN_DATA_SET", message, { file: source });
  }
  // Opening it will tell what is wrong with it.
  return { path: source };
}

/** Refuses a source that is missing or closed to us, without reading any of it. */
export async function checkSource(source: string, options: FetchOptions): Promise<void> {
  const { path } = await locateSource(source, options);
  if (path === STDIN) return;
  await access(path, constants.R_OK).catch((cause: unknown) => {
    throw unreadableFile(path, cause);
  });
}

/** The path of a public file: under NOMEN_DATA if it is there, else in the cache, downloaded if need be. */
export async function fetchPublicFile(
  file: PublicFile,
  { onProgress, signal }: FetchOptions,
): Promise<string> {
  const { name, path, url, sha256 } = file;
  const data = pathVariable("NOMEN_DATA");
  const ownCopy = data && join(data, path);
  if (ownCopy && (await isFile(ownCopy))) return ownCopy;

  // The checksum in the path keeps a release that pins another version from reading this one.
  const cached = join(cacheFolder(), "datasets", sha256.slice(0, 12), path);
  if (await isFile(cached)) return cached;
  try {
    await download(url, cached, { name, sha256, onProgress, signal });
  } catch (cause) {
    if (!(cause instanceof NomenError)) throw cause;
    const remedy = ownCopy ? `save it as ${ownCopy}` : `save it as DIR/${path} and set NOMEN_DATA=DIR`;
    throw new NomenError(cause.code, `${cause.message}; try again, or get ${url} and ${remedy}`, { cause });
  }
  return cached;
}

/** Pipes count too, as a shell's `<(…)` gives one. */
async function isFile(path: string): Promise<boolean> {
  const status = await stat(path).catch(() => undefined);
  return status !== undefined && !status.isDirectory();
}
