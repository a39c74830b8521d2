import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@nomen/core";
import { checkReplaceable, replaceFolder } from "@nomen/core/internal";
import type { EncoderOptions } from "@nomen/encoders";
import {
  type BertEncoder,
  CONFIG_FILE,
  type EncoderConfig,
  readConfig,
  readEncoder,
  readHead,
  writeClassifier,
} from "@nomen/encoders/internal";
import type { DenseLayer } from "@nomen/runtime";
import { parseTag } from "@nomen/tokenization/internal";
import { hasManifest, hasOurManifest, readManifest, type TrainingRecord, writeManifest } from "./manifest.js";

/** What a model folder holds. */
export interface Model {
  encoder: BertEncoder;
  head: DenseLayer;
  /** One for each of the head's outputs. */
  tags: readonly string[];
  /** Undefined for a token classifier from elsewhere. */
  training: TrainingRecord | undefined;
}

/** Either file may vouch for a damaged model. Their names do not, since users give them to their own files. */
async function holdsOurModel(folder: string): Promise<boolean> {
  if (await hasOurManifest(folder)) return true;
  return (await readConfig(folder).catch(() => undefined))?.savedByNomen ?? false;
}

/** Refuses a folder that cannot be written, or that holds something other than a model of ours. */
export async function checkDestination(folder: string): Promise<void> {
  await checkReplaceable(folder);
  if (!existsSync(folder) || (await holdsOurModel(folder))) return;
  if ((await readdir(folder)).some((name) => !name.startsWith("."))) {
    const message = "holds files but no Nomen model; name a new or empty folder";
    throw new InputError("UNWRITABLE", message, { file: folder });
  }
}

export async function saveModel(folder: string, { encoder, head, tags, training }: Model): Promise<void> {
  await checkDestination(folder);
  await replaceFolder(folder, async (staging) => {
    await writeClassifier(staging, encoder, head, tags);
    await writeManifest(staging, training);
  });
}

/** `name` is what the user called the model. */
export async function readModel(folder: string, name: string, options: EncoderOptions): Promise<Model> {
  // The manifest comes first: a newer format may have changed everything else.
  let training = hasManifest(folder) ? await readManifest(folder) : undefined;
  const config = await readConfig(folder, name);
  if (config.savedByNomen) training ??= await readManifest(folder);
  const tags = readTags(config, folder, name);
  const encoder = await readEncoder(folder, config, options);
  try {
    return { encoder, head: await readHead(folder, encoder, tags.length), tags, training };
  } catch (error) {
    encoder.dispose();
    throw error;
  }
}

function readTags({ json, savedByNomen }: EncoderConfig, folder: string, name: string): string[] {
  const labels = Object(json.id2label);
  const tags: unknown[] = Object.keys(labels).map((_, id) => labels[id]);
  const isNamed = (tag: unknown): tag is string => typeof tag === "string" && tag !== "";
  const isTagger = !/For(?!TokenClassification)[A-Z]/.test(String(json.architectures));
  if (isTagger && tags.every(isNamed) && tags.some((tag) => parseTag(tag)?.prefix === "O")) return tags;

  if (savedByNomen) {
    const file = join(folder, CONFIG_FILE);
    throw new InputError("DAMAGED_MODEL", "is damaged: its id2label does not list the tags", { file });
  }
  const message =
    "is not a token classifier with entity tags (O, B-PER, …); use it as an encoder to train one";
  throw new InputError("UNSUPPORTED_MODEL", message, { file: name });
}
