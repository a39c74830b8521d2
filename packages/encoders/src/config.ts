import { existsSync } from "node:fs";
import { join } from "node:path";
import { checkFormatVersion, InputError } from "@nomen/core";
import { readJsonFile } from "@nomen/io";
import * as z from "zod";
import { type Architecture, FAMILIES, inferModelType } from "./families/families.js";
import type { Family, FixedSettings, Shape } from "./families/family.js";

export const CONFIG_FILE = "config.json";
export const WEIGHTS_FILE = "model.safetensors";
/** What older repositories have in place of `WEIGHTS_FILE`. It is read, and never written. */
export const PYTORCH_FILE = "pytorch_model.bin";
/** Takes the place of `WEIGHTS_FILE` in a folder that holds only adapters and a head. */
export const ADAPTERS_FILE = "adapters.safetensors";
/** In a folder that Nomen saved: its format version, and how it was trained. */
export const MANIFEST_FILE = "nomen.json";

/** The weights that adapters change. */
export interface BaseReference {
  /** On the hub, or the last part of a folder's path. */
  name: string;
  /** Of a base on the hub. */
  commit?: string | undefined;
  /** Of a base in a folder, relative to the adapters' folder. */
  path?: string | undefined;
  /** Of its weights file. */
  sha256: string;
}

export interface StoredAdapters {
  rank: number;
  /** How many of the lowest layers have none. */
  frozenLayers: number;
  base: BaseReference;
}

export interface EncoderConfig extends Shape {
  architecture: Architecture;
  savedByNomen: boolean;
  /** Present if the folder holds only adapters. */
  adapters?: StoredAdapters;
  /** The whole of `config.json`, to write out again. */
  json: Record<string, unknown>;
}

/** The field of `config.json` that holds `StoredAdapters`. */
export const ADAPTERS_FIELD = "nomen_adapters";
/** Raising it needs a folder of the new version in `test/stored`. */
export const ADAPTERS_VERSION = 1;
export const MAX_ADAPTER_RANK = 1024;

const adaptersSchema = z.object({
  [ADAPTERS_FIELD]: z.object({
    rank: z.int().min(1).max(MAX_ADAPTER_RANK),
    frozenLayers: z.int().min(0),
    base: z.object({
      name: z.string().min(1),
      commit: z
        .string()
        .regex(/^[0-9a-f]{40}$/)
        .optional(),
      path: z.string().optional(),
      sha256: z.string().regex(/^[0-9a-f]{64}$/),
    }),
  }),
});

function fixedSettingsOf(json: Record<string, unknown>, family: Family): FixedSettings {
  return {
    hidden_act: [json.hidden_act, "gelu"],
    activation: [json.activation, "gelu"],
    position_embedding_type: [json.position_embedding_type, "absolute"],
    is_decoder: [json.is_decoder, false],
    ...family.fixedSettings?.(json),
  };
}

export function familyOf({ architecture }: EncoderConfig): Family {
  return FAMILIES[architecture];
}

/** The path of the file that holds a folder's own tensors. */
export function tensorsFileOf(folder: string, { adapters }: Pick<EncoderConfig, "adapters">): string {
  if (adapters) return join(folder, ADAPTERS_FILE);
  const paths = [WEIGHTS_FILE, PYTORCH_FILE].map((name) => join(folder, name));
  return paths.find(existsSync) ?? paths[0]!;
}

/** The same network without its upper layers. */
export function keepLowestLayers(config: EncoderConfig, layers: number): EncoderConfig {
  if (layers > config.layers) {
    throw new InputError("BAD_SETTING", `layers is ${layers}, but this encoder has ${config.layers} layers`);
  }
  return { ...config, layers, json: { ...config.json, [familyOf(config).layersField]: layers } };
}

/** Reads a folder's `config.json`. `name` is what to call the model when it is unsupported. */
export async function readConfig(folder: string, name: string = folder): Promise<EncoderConfig> {
  const file = join(folder, CONFIG_FILE);
  const damaged = (reason: string): InputError =>
    new InputError("DAMAGED_MODEL", `is damaged: ${reason}`, { file });
  const unsupported = (reason: string): InputError =>
    new InputError("UNSUPPORTED_MODEL", reason, { file: name });

  const json = Object(await readJsonFile(file)) as Record<string, unknown>;
  json.model_type ??= inferModelType(json);
  if (typeof json.model_type !== "string") throw damaged("it has no model_type");
  if (!Object.hasOwn(FAMILIES, json.model_type)) {
    const supported = Object.values(FAMILIES)
      .map(({ label }) => label)
      .join(", ");
    throw unsupported(`its architecture is "${json.model_type}"; the supported ones are ${supported}`);
  }
  const architecture = json.model_type as Architecture;
  for (const [setting, [found, value]] of Object.entries(fixedSettingsOf(json, FAMILIES[architecture]))) {
    if (Object.is(found ?? value, value)) continue;
    throw unsupported(`its ${setting} is ${JSON.stringify(found)}; only ${value} is supported`);
  }

  const stored = json[ADAPTERS_FIELD];
  if (stored) checkFormatVersion(file, Object(stored).version, ADAPTERS_VERSION);
  let shape: Shape & Pick<EncoderConfig, "adapters">;
  try {
    shape = FAMILIES[architecture].readShape(json);
    if (stored) shape.adapters = adaptersSchema.parse(json)[ADAPTERS_FIELD];
  } catch (error) {
    const issue = (error as z.ZodError).issues[0]!;
    throw damaged(`${issue.path.join(".")}: ${issue.message}`);
  }
  if (shape.width % shape.heads !== 0) throw damaged("its width is not a multiple of its number of heads");
  if (shape.positions - shape.firstPosition < 3) throw damaged("its positions leave no room for a word");
  for (const width of [shape.width, shape.embeddingWidth ?? 0])
    if (width % 4 !== 0) throw unsupported(`its width is ${width}; it must be a multiple of 4`);
  return { architecture, ...shape, savedByNomen: json.library_name === "nomen", json };
}
