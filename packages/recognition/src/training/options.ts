import type { Document, DownloadProgress, LabelledSentence } from "@nomen/core";
import type { KeyGenerator, KeyOptions } from "@nomen/keys";
import type { CheckpointOptions, CheckpointProgress, DeviceOptions } from "@nomen/runtime";
import { type Domain, readDomain, readGold, type Warn, warnOfUnusedNames } from "../data/domains.js";
import { isEnglish } from "../data/is-english.js";
import type { TaggerFactory } from "../heads/bio/model.js";
import type { ScoringProgress } from "../prediction/recogniser.js";
import { recipeOf } from "../recipes/recipes.js";
import {
  checkCombination,
  checkFrozen,
  chooseAdapterRank,
  chooseEncoder,
  readsTypeNames,
  resolveSettings,
} from "../recipes/resolve-settings.js";
import { checkSettings, type Settings, type SettingsInput } from "../recipes/settings.js";
import type { SaveOptions } from "../store/model-folder.js";
import { countSentences } from "./batches.js";
import { addKeptTypes, withOwnTypes } from "./keep-types.js";
import type { EpochProgress, StepProgress } from "./plan.js";
import type { StartingPoint } from "./starting-point.js";

export interface StartProgress {
  kind: "start";
  settings: Settings;
  /** The device's name, and a line on its hardware and why it was taken. */
  device: string;
  deviceDescription: string;
  sentences: number;
  types: readonly string[];
  steps: number;
}

/** Later releases may add kinds. */
export type TrainingProgress =
  DownloadProgress | StartProgress | StepProgress | EpochProgress | ScoringProgress | CheckpointProgress;

export interface TrainingOptions extends SettingsInput, DeviceOptions, CheckpointOptions, SaveOptions {
  train: readonly Document[];
  /** Scored during training. The default recipe keeps the epoch that does best on it. */
  dev?: readonly Document[];
  /** Scored once, at the end. */
  test?: readonly Document[];
  /** Other labelled domains to learn from, each with its own types. */
  sources?: readonly (readonly Document[])[];
  /** A trained model to go on from, in place of `encoder`. The types may be new; those it knows keep what they learnt. */
  from?: string;
  /** If `from` is an adapter-only model whose encoder has moved: where that is now. */
  base?: string;
  /** With `from`: its types are still found, even if `train` labels only others. */
  keepTypes?: boolean;
  /** Makes a tagger of your own, in place of the recipe's. The recipe still gives the batches and the rates. */
  tagger?: TaggerFactory;
  /** Makes MoCL's keys for one domain's sentences. The default is `createKeyGenerator`. */
  keyGenerator?: (sentences: readonly LabelledSentence[], options: KeyOptions) => KeyGenerator;
  /** A folder to save the model in. It is checked before training starts, and changed only by a run that ends well. */
  out?: string;
  onProgress?: (progress: TrainingProgress) => void;
  onWarning?: (message: string) => void;
  signal?: AbortSignal;
}

/** The documents of a run, checked. */
interface TrainingData {
  target: Domain;
  sources: Domain[];
  dev: Document[] | undefined;
  test: Document[] | undefined;
}

const NOT_SETTINGS: Record<Exclude<keyof TrainingOptions, keyof SettingsInput>, true> = {
  train: true,
  dev: true,
  test: true,
  sources: true,
  from: true,
  base: true,
  keepTypes: true,
  out: true,
  adapterOnly: true,
  tagger: true,
  keyGenerator: true,
  device: true,
  threads: true,
  resume: true,
  checkpointSeconds: true,
  onProgress: true,
  onWarning: true,
  signal: true,
};

/** The options that are settings, checked. */
export function settingsIn(options: TrainingOptions): SettingsInput {
  const input = Object.fromEntries(
    Object.entries(options).filter(([name]) => !Object.hasOwn(NOT_SETTINGS, name)),
  );
  checkSettings(input);
  checkCombination(input, {
    source: Boolean(options.sources?.length),
    dev: options.dev !== undefined,
    tagger: options.tagger !== undefined,
    keyGenerator: options.keyGenerator !== undefined,
    adapterOnly: Boolean(options.adapterOnly),
    from: options.from !== undefined,
    keepTypes: Boolean(options.keepTypes),
  });
  return input;
}

export async function readData(
  options: TrainingOptions,
  input: SettingsInput,
  warn: Warn,
): Promise<TrainingData> {
  const isLinear = !options.tagger && recipeOf(input).head === "linear";
  const mayNest = isLinear && input.nested !== false;
  const own = readDomain("target", options.train, warn, mayNest);
  const sources = (options.sources ?? []).map((source) => readDomain("source", source, warn));
  const target = options.keepTypes ? await addKeptTypes(own, options.from!, options, { mayNest, warn }) : own;
  const [dev, test] = (["dev", "test"] as const).map((role) => {
    const gold = options[role] && readGold(role, options[role], target, warn);
    return gold && options.keepTypes ? withOwnTypes(gold) : gold;
  });
  if (!isLinear && [target, ...sources].some(isPartlyLabelled)) {
    const head = options.tagger ? "a tagger of your own" : `the ${input.recipe} recipe`;
    warn(`${head} learns the types outside a document's labelledTypes as absent there, and not as unknown`);
  }
  if (recipeOf(input).sources === "expected" && sources.length === 0) {
    warn(`the ${input.recipe} recipe has no source to train with`);
  }
  return { target, sources, dev, test };
}

/**
 * The settings with a multilingual encoder, if the text is not English and nothing else decides on one. `resumed`
 * are those of the checkpoint that the run goes on from.
 */
export async function fitToLanguage(
  input: SettingsInput,
  { sentences }: Pick<Domain, "sentences">,
  { from, resumed }: { from: string | undefined; resumed: object | undefined },
  warn: Warn,
): Promise<SettingsInput> {
  const { preset = "default" } = input;
  const encoder = recipeOf(input).multilingualEncoders?.[preset];
  // An entity adapter fits only the encoder that it was trained over.
  if (!encoder || input.encoder !== undefined || from !== undefined || input.entityAdapter) return input;
  if (resumed ? Object(resumed).encoder !== encoder : await isEnglish(sentences)) return input;

  // The cloze asks in English, and both it and `nameSwap` put the types' English names in the text.
  const { cloze = false, nameSwap = 0 } = input;
  const parts = preset === "best" && !cloze ? "entity adapter and cloze" : "entity adapter";
  warn(
    `the training text is not English, so the encoder is ${encoder}, without the English ${parts}; --encoder names another, such as ${chooseEncoder(input)} for English`,
  );
  return { ...input, encoder, entityAdapter: false, cloze, nameSwap };
}

/** It takes the resolved settings, since a preset or the model to start from may bring a cloze. */
export function checkTypeNames(settings: Settings, { target, sources }: TrainingData, warn: Warn): void {
  const { typeNames } = settings;
  if (readsTypeNames(settings)) warnOfUnusedNames(typeNames, [target, ...sources], warn);
  else if (Object.keys(typeNames).length > 0)
    warn("typeNames is used only by the cloze, MoCL, the modular recipe and nameSwap");
}

function isPartlyLabelled({ sentences, types }: Domain): boolean {
  return sentences.some(({ labelledTypes = types }) => types.some((type) => !labelledTypes.includes(type)));
}

/** Every setting of the run. `resumed` are those of the checkpoint that it goes on from. */
export function settingsFor(
  input: SettingsInput,
  start: StartingPoint,
  { target, sources }: TrainingData,
  resumed: object | undefined,
): Settings {
  // A checkpoint from before adapters goes on as the full fine-tuning that it was.
  const predatesAdapters = resumed !== undefined && !("adapterRank" in resumed);
  const adapterRank = predatesAdapters
    ? (input.adapterRank ?? 0)
    : chooseAdapterRank(input, start.config.adapters?.rank);
  const keepsCloze = start.kind === "cloze" && adapterRank > 0 && recipeOf(input).head === "linear";
  const encoderLayers = start.config.layers;
  const settings = resolveSettings(
    // A trained head reads the top layer, so a preset must not drop that.
    {
      ...input,
      adapterRank,
      cloze: input.cloze ?? (keepsCloze || undefined),
      encoder: start.encoderName,
      layers: input.layers ?? (start.kind && encoderLayers),
    },
    { sentences: target.sentences.length, sourceSentences: countSentences(sources), encoderLayers },
  );
  checkFrozen(settings, encoderLayers);
  return settings;
}
