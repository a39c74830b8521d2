import { existsSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError, NomenError } from "@nomen/core";
import { download } from "@nomen/io";
import { TOKENIZER_FILES, VOCABULARY_FILES } from "@nomen/tokenization/internal";
import { checkAdaptedVersion } from "../adapt/record.js";
import {
  ADAPTERS_FILE,
  CONFIG_FILE,
  MANIFEST_FILE,
  PYTORCH_FILE,
  readConfig,
  WEIGHTS_FILE,
} from "../config.js";
import { COMMIT_PATTERN, HubCache } from "./hub-cache.js";
import { findHubFile, isOffline, type LocateOptions, unknownModel } from "./hub-client.js";

export type { LocateOptions };

interface Snapshot {
  model: string;
  commit: string;
}

const HUB_NAME = /^(\w[\w.-]*\/)?\w[\w.-]*$/;
/** A branch, a tag or a commit. No part starts with a dot, so it cannot lead out of the cache. */
const REVISION = /^\w[\w.+-]*(\/\w[\w.+-]*)*$/;

/** The owners of the models that go by a bare name, so that both names share one download. */
const OWNERS: [RegExp, string][] = [
  [/^bert-(base|large)-[\w-]+$/, "google-bert"],
  [/^(xlm-)?roberta-(base|large)$/, "FacebookAI"],
  [/^distil(ro)?berta?-base[\w-]*$/, "distilbert"],
];

/** The failures that a later commit of a model may not have. */
const MENDABLE = [
  "UNSUPPORTED_MODEL",
  "DAMAGED_MODEL",
  "MISSING_TOKENIZER",
  "BAD_TOKENIZER",
  "BAD_JSON",
  "MISSING_BASE",
  "WRONG_BASE",
  "DOWNLOAD_FAILED",
];

/** The folder of a model: the one named, or its place in the hub's cache, fetched if need be. */
export function locateModel(name: string, options: LocateOptions = {}): Promise<string> {
  return openModel(name, options, async (folder) => folder);
}

/**
 * Calls `open` with the folder of a model. A cached model is used without asking the hub, so a run is quick to
 * start and stays repeatable. But one that is refused may have been mended since, so its newest commit is tried.
 */
export async function openModel<T>(
  name: string,
  options: LocateOptions,
  open: (folder: string) => Promise<T>,
): Promise<T> {
  if (existsSync(name)) {
    if (!statSync(name).isDirectory()) {
      throw new InputError("UNKNOWN_MODEL", "is a file, but a model is a folder", { file: name });
    }
    await checkAdaptedVersion(name);
    return open(name);
  }
  const { model, revision } = parseName(name);
  const cache = new HubCache(model);
  const explain = (cause: unknown): never => {
    if (!(cause instanceof NomenError) || cause.code !== "UNREACHABLE") throw cause;
    const advice = "check the network and HF_ENDPOINT, or name a model folder";
    const message = `"${name}" is not a folder or in the cache, and the hub failed: ${cause.message}; ${advice}`;
    throw new NomenError(cause.code, message, { cause });
  };
  const openAt = async (commit: string): Promise<T> =>
    open(await fetchModel({ model, commit }, options).catch(explain));
  const findNewest = async (): Promise<string | undefined> =>
    isOffline() ? undefined : (await findHubFile(model, revision, CONFIG_FILE, options))?.commit;

  const isPinned = COMMIT_PATTERN.test(revision);
  if (isPinned && existsSync(join(cache.folder(revision), CONFIG_FILE))) return openAt(revision);
  const cached = await cache.commit(revision);
  if (!cached) {
    const commit = await findNewest().catch(explain);
    const wanted = revision === "main" ? model : `${model}@${revision}`;
    if (!commit) throw isOffline() ? notCached(wanted) : unknownModel(wanted);
    if (!isPinned) await cache.setCommit(revision, commit);
    return openAt(commit);
  }
  try {
    return await openAt(cached);
  } catch (refusal) {
    if (!(refusal instanceof NomenError && MENDABLE.includes(refusal.code))) throw refusal;
    const newest = await findNewest().catch(() => options.signal?.throwIfAborted());
    if (!newest || newest === cached) throw refusal;
    const opened = await openAt(newest);
    // Only now, since the cached commit may serve other uses. A cache that cannot be written asks again.
    await cache.setCommit(revision, newest).catch(() => {});
    return opened;
  }
}

function parseName(name: string): { model: string; revision: string } {
  const [given = "", revision = "main", ...rest] = name.split("@");
  if (!HUB_NAME.test(given) || !REVISION.test(revision) || rest.length > 0)
    throw new InputError("UNKNOWN_MODEL", "no such model folder", { file: name });
  const owner = OWNERS.find(([pattern]) => pattern.test(given))?.[1];
  return { model: owner ? `${owner}/${given}` : given, revision };
}

/** A model's name as a saved file may hold it: of a folder, only the last part. */
export function withoutPath(name: string): string {
  return existsSync(name) ? basename(resolve(name)) : name;
}

/** The folder in the cache that holds a model's weights file as it was at a commit. */
export async function fetchWeights(model: string, commit: string, options: LocateOptions): Promise<string> {
  if (!HUB_NAME.test(model)) throw unknownModel(model);
  for (const file of [WEIGHTS_FILE, PYTORCH_FILE])
    if (await fetchFile({ model, commit }, file, options)) return new HubCache(model).folder(commit);
  throw new InputError(
    "UNKNOWN_MODEL",
    `it is not in the cache, and ${isOffline() ? "offline mode is on" : "the hub does not have it"}`,
  );
}

function notCached(model: string): InputError {
  return new InputError(
    "UNKNOWN_MODEL",
    `"${model}" is not a folder or in the cache, and offline mode is on`,
  );
}

/** Says whether the file is now in the cache. */
async function fetchFile(
  { model, commit }: Snapshot,
  file: string,
  { onProgress, signal }: LocateOptions,
): Promise<boolean> {
  const path = join(new HubCache(model).folder(commit), file);
  if (existsSync(path)) return true;
  const found = isOffline() ? undefined : await findHubFile(model, commit, file, { onProgress, signal });
  if (found) await download(found.url, path, { ...found, name: `${model}/${file}`, onProgress, signal });
  return found !== undefined;
}

async function fetchModel(snapshot: Snapshot, options: LocateOptions): Promise<string> {
  const { model, commit } = snapshot;
  const cache = new HubCache(model);
  const folder = cache.folder(commit);
  const has = (file: string): boolean => existsSync(join(folder, file));
  // While there is no tokenizer, its files are asked for again: a mirror may have lacked them only for a while.
  const hasVocabulary = (): boolean => VOCABULARY_FILES.some((files) => files.every(has));
  const hadVocabulary = hasVocabulary();

  const fetchNeeded = async (file: string): Promise<boolean> => {
    if (await fetchFile(snapshot, file, options)) return true;
    // A hub without this commit answers 404 to everything, which says nothing about the file.
    if (isOffline() || (await findHubFile(model, commit, CONFIG_FILE, options))) return false;
    const message = `the cached "${model}" is incomplete, and the hub does not have its version`;
    throw new NomenError("DOWNLOAD_FAILED", `${message}; check HF_ENDPOINT, or delete ${cache.root}`);
  };
  // The mark only saves a request, so a cache that cannot be written does without it.
  const markAbsent = async (file: string): Promise<void> => {
    if (!isOffline()) await cache.markAbsent(commit, file).catch(() => {});
  };
  const fetchOptional = async (file: string): Promise<boolean> => {
    if (hadVocabulary && !has(file) && cache.isKnownAbsent(commit, file)) return false;
    if (await fetchNeeded(file)) return true;
    await markAbsent(file);
    return false;
  };

  if (!(await fetchNeeded(CONFIG_FILE))) throw isOffline() ? notCached(model) : unknownModel(model);
  // An unsupported architecture is refused before its weights are downloaded.
  const config = await readConfig(folder, model);
  await fetchOptional(TOKENIZER_FILES.settings);
  if (!(await fetchOptional(TOKENIZER_FILES.preferred)) && !hadVocabulary) {
    await fetchOptional(TOKENIZER_FILES.additions);
    for (const file of VOCABULARY_FILES.slice(1).flat()) if (!hasVocabulary()) await fetchOptional(file);
  }
  if (config.savedByNomen) await fetchNeeded(MANIFEST_FILE);

  // A pickle that Python cached does not do if the hub has safetensors, whose checksum our adapters name.
  const isPickled = !config.adapters && has(PYTORCH_FILE) && cache.isKnownAbsent(commit, WEIGHTS_FILE);
  const files = config.adapters ? [ADAPTERS_FILE] : [WEIGHTS_FILE, PYTORCH_FILE];
  if (isPickled || (await fetchNeeded(files[0]!))) return folder;
  if (!config.adapters && (await fetchNeeded(PYTORCH_FILE))) {
    await markAbsent(WEIGHTS_FILE);
    return folder;
  }
  if (isOffline()) throw notCached(model);
  throw new InputError(
    "UNSUPPORTED_MODEL",
    `"${model}" has no ${files.join(" or ")}; save it to a folder with transformers' save_pretrained, in one file, and name that`,
  );
}
