import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@nomen/core";
import { readJsonFile, writeJsonFile } from "@nomen/core/internal";
import { MANIFEST_FILE } from "@nomen/encoders/internal";
import type { Settings } from "./settings.js";

export interface EpochRecord {
  epoch: number;
  /** Means over the epoch's steps: the whole `loss`, and its terms `target`, `source` and `contrast`. */
  losses: { loss: number; [term: string]: number };
  /** Present for the epochs after which the dev set was scored. */
  devF1?: number;
}

export interface TrainingRecord {
  settings: Settings;
  history: EpochRecord[];
}

const FORMAT = "nomen-recogniser";
/** Raising it needs a migration here, and a folder of the new version in `test/stored`. */
export const FORMAT_VERSION = 1;

export function hasManifest(folder: string): boolean {
  return existsSync(join(folder, MANIFEST_FILE));
}

/** Of any version. */
export async function hasOurManifest(folder: string): Promise<boolean> {
  return Object(await readJsonFile(join(folder, MANIFEST_FILE)).catch(() => undefined)).format === FORMAT;
}

/** `training` is undefined for a copy of a token classifier from elsewhere. */
export function writeManifest(folder: string, training: TrainingRecord | undefined): Promise<void> {
  return writeJsonFile(join(folder, MANIFEST_FILE), { format: FORMAT, version: FORMAT_VERSION, ...training });
}

export async function readManifest(folder: string): Promise<TrainingRecord | undefined> {
  const file = join(folder, MANIFEST_FILE);
  const { format, version, settings, history } = Object(await readJsonFile(file));
  const damaged = (reason: string): InputError =>
    new InputError("DAMAGED_MODEL", `is damaged: ${reason}`, { file });
  if (format !== FORMAT) throw damaged(`its format is not "${FORMAT}"`);
  if (!Number.isInteger(version) || version < 1) throw damaged("it has no version");
  if (version > FORMAT_VERSION) {
    const message = `has format version ${version}, but this release reads up to ${FORMAT_VERSION}; upgrade Nomen`;
    throw new InputError("NEWER_FORMAT", message, { file });
  }
  if (settings === undefined && history === undefined) return undefined;
  if (typeof settings?.recipe !== "string" || !Array.isArray(history)) {
    throw damaged("its settings or history are missing");
  }
  return { settings, history };
}
