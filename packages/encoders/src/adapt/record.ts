import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@nomen/core";
import { checkReplaceable, readJsonFile, writeJsonFile } from "@nomen/core/internal";

/** Not `nomen.json`, by which a folder is taken for a recogniser. */
const RECORD_FILE = "adaptation.json";
const FORMAT = "nomen-adapted-encoder";
/** Raising it needs a folder of the new version in `test/stored`. */
const FORMAT_VERSION = 1;

export function writeRecord(folder: string, record: object): Promise<void> {
  return writeJsonFile(join(folder, RECORD_FILE), { format: FORMAT, version: FORMAT_VERSION, ...record });
}

/** Undefined for a folder that is no adapted encoder. */
async function readVersion(folder: string): Promise<number | undefined> {
  const { format, version } = Object(await readJsonFile(join(folder, RECORD_FILE)).catch(() => undefined));
  return format === FORMAT ? Number(version) : undefined;
}

export async function checkAdaptedVersion(folder: string): Promise<void> {
  const version = (await readVersion(folder)) ?? FORMAT_VERSION;
  if (version > FORMAT_VERSION) {
    const message = `has format version ${version}, but this release reads up to ${FORMAT_VERSION}; upgrade Nomen`;
    throw new InputError("NEWER_FORMAT", message, { file: join(folder, RECORD_FILE) });
  }
}

/** Refuses a folder that cannot be written, or that holds something other than an adapted encoder. */
export async function checkDestination(folder: string): Promise<void> {
  await checkReplaceable(folder);
  if (!existsSync(folder) || (await readVersion(folder)) !== undefined) return;
  if ((await readdir(folder)).some((name) => !name.startsWith("."))) {
    const message = "holds files but no adapted encoder; name a new or empty folder";
    throw new InputError("UNWRITABLE", message, { file: folder });
  }
}
