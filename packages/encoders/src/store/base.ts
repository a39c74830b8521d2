import { existsSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { InputError, NomenError } from "@nomen/core";
import { realPath } from "@nomen/io";
import { type BaseReference, type EncoderConfig, PYTORCH_FILE, WEIGHTS_FILE } from "../config.js";
import { HubCache, identifySnapshot } from "../hub/hub-cache.js";
import { fetchWeights, type LocateOptions } from "../hub/locate-model.js";
import { WeightsFile } from "./weights-file.js";

/** How a folder of adapters, to be saved at `destination`, names the weights in `folder`. */
export function describeBase(folder: string, sha256: string, destination: string): BaseReference {
  const snapshot = identifySnapshot(folder);
  if (snapshot) return { ...snapshot, sha256 };
  const path = relative(realPath(destination), realPath(folder));
  if (path === "") {
    const message =
      "holds the weights that the adapters change, so they cannot replace it; save them elsewhere";
    throw new InputError("BAD_SETTING", message, { file: destination });
  }
  return { name: basename(realPath(folder)), path: path.replaceAll(sep, "/"), sha256 };
}

/** Opens the weights that the adapters in `folder` were trained on, and no others. */
export async function openBase(
  folder: string,
  config: EncoderConfig,
  options: LocateOptions & { base?: string },
): Promise<WeightsFile> {
  const { name, commit, path, sha256 } = config.adapters!.base;
  const described = commit ? `${name} at commit ${commit}` : name;
  const beside = resolve(realPath(folder), "..", basename(name));
  const advice = `name the original's folder with --base${options.base ? "" : `, or put a copy in ${beside}`}`;

  const places = options.base ? [options.base] : [beside];
  if (!options.base && path !== undefined) places.unshift(resolve(realPath(folder), path));
  if (!options.base && commit) {
    // Later commits often change only a model's description.
    const cache = new HubCache(name);
    places.unshift(cache.folder(commit), cache.folder((await cache.commit()) ?? commit));
  }
  let wrong: InputError | undefined;
  const tryFile = async (weights: string): Promise<WeightsFile | undefined> => {
    if (!existsSync(weights)) return undefined;
    const file = await WeightsFile.open(weights, config);
    let found: string | undefined;
    try {
      found = await file.checksum();
    } finally {
      if (found !== sha256) await file.close();
    }
    if (found === sha256) return file;
    const message = `is not the ${described} that ${folder} was trained on: its SHA-256 checksum is ${found}, not ${sha256}; ${advice}`;
    wrong ??= new InputError("WRONG_BASE", message, { file: file.path });
    return undefined;
  };
  const tryPlace = async (place: string): Promise<WeightsFile | undefined> =>
    (await tryFile(join(place, WEIGHTS_FILE))) ?? tryFile(join(place, PYTORCH_FILE));
  for (const place of new Set(places)) {
    const file = await tryPlace(place);
    if (file) return file;
  }

  let reason = `${places[0]} has no ${WEIGHTS_FILE} or ${PYTORCH_FILE}`;
  if (commit && !options.base) {
    try {
      const file = await tryPlace(await fetchWeights(name, commit, options));
      if (file) return file;
    } catch (error) {
      if (!(error instanceof NomenError)) throw error;
      reason = error.message;
    }
  }
  const message = `holds only adapters, and their base, ${described}, is missing: ${reason}; ${advice}`;
  throw wrong ?? new InputError("MISSING_BASE", message, { file: folder });
}
