import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { createRandom, type Document, type DownloadProgress, NomenError, type Random } from "@nomen/core";
import { type BertEncoder, locateModel, readConfig, readEncoder } from "@nomen/encoders/internal";
import { createKeyGenerator } from "@nomen/keys";
import type { Scores } from "@nomen/metrics";
import { type DeviceOptions, openDevice } from "@nomen/runtime";
import { planBatches } from "./batches.js";
import { fitToWindows, readDomain, readGold, warnOfUnusedNames } from "./domains.js";
import { type EpochProgress, fit, type StepProgress } from "./fit.js";
import { LinearTagger } from "./linear-tagger.js";
import type { EpochRecord } from "./manifest.js";
import { withMocl } from "./mocl.js";
import { checkDestination } from "./model-folder.js";
import { checkCombination, chooseEncoder, resolveSettings } from "./recipes.js";
import { createRecogniser, type Recogniser, type ScoringProgress } from "./recogniser.js";
import { checkSettings, type MoclSettings, type Settings, type SettingsInput } from "./settings.js";
import { bioTags } from "./tag-set.js";
import type { Domain, Tagger } from "./tagger.js";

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
  DownloadProgress | StartProgress | StepProgress | EpochProgress | ScoringProgress;

export interface TrainingOptions extends SettingsInput, DeviceOptions {
  train: readonly Document[];
  /** Scored during training. The default recipe keeps the epoch that does best on it. */
  dev?: readonly Document[];
  /** Scored once, at the end. */
  test?: readonly Document[];
  /** Other labelled domains to learn from, each with its own types. */
  sources?: readonly (readonly Document[])[];
  /** A folder to save the model in. It is checked before training starts, and changed only by a run that ends well. */
  out?: string;
  onProgress?: (progress: TrainingProgress) => void;
  onWarning?: (message: string) => void;
  signal?: AbortSignal;
}

export interface TrainingResult {
  recogniser: Recogniser;
  history: EpochRecord[];
  dev?: Scores;
  test?: Scores;
  /** Real pieces trained on in a second, leaving out MoCL's keys and the time spent loading and scoring. */
  piecesPerSecond: number;
}

/** Fine-tunes an encoder to find the entity types of `train`. The same data and settings give the same model. */
export async function trainRecogniser(options: TrainingOptions): Promise<TrainingResult> {
  const { train, dev, test, sources = [], out, device: deviceName, threads, ...rest } = options;
  const { onProgress, onWarning: warn = (): void => {}, signal, ...input } = rest;

  checkSettings(input);
  checkCombination(input, { source: sources.length > 0, dev: dev !== undefined });
  const target = readDomain("target", train, warn);
  const others = sources.map((source) => readDomain("source", source, warn));
  const devGold = dev && readGold("dev", dev, target, warn);
  const testGold = test && readGold("test", test, target, warn);
  warnOfUnusedNames(input.typeNames ?? {}, [target, ...others], warn);
  if (input.recipe === "joint" && others.length === 0) warn("the joint recipe has no source to train with");
  if (out !== undefined) await checkDestination(out);

  const device = await openDevice({ device: deviceName, threads });
  const encoderName = chooseEncoder(input);
  const folder = await locateModel(encoderName, { onProgress, signal });
  const config = await readConfig(folder, encoderName);
  const settings = resolveSettings(
    // A saved model holds no path of the machine that trained it.
    { ...input, encoder: existsSync(encoderName) ? basename(resolve(encoderName)) : encoderName },
    { sentences: target.sentences.length, encoderLayers: config.layers },
  );
  const encoder = await readEncoder(folder, config, { device, train: settings, signal });

  let domains: Domain[];
  try {
    domains = [target, ...others].map((domain) => fitToWindows(domain, encoder, warn));
  } catch (error) {
    encoder.dispose();
    throw error;
  }

  const result = await fineTune(encoder, domains, settings, { dev: devGold, onProgress, signal });
  const { recogniser } = result;
  try {
    const scores = testGold && (await recogniser.evaluate(testGold, { onProgress, signal }));
    // Saving comes last, so that a run which throws has not replaced the model in the folder.
    signal?.throwIfAborted();
    if (out !== undefined) await recogniser.save(out);
    return { ...result, test: scores };
  } catch (error) {
    recogniser.dispose();
    throw error;
  }
}

/** Takes the encoder over: it ends up in the recogniser, or is disposed of. The first domain is the target. */
async function fineTune(
  encoder: BertEncoder,
  domains: readonly Domain[],
  settings: Settings,
  { dev, onProgress, signal }: Pick<TrainingOptions, "dev" | "onProgress" | "signal">,
): Promise<TrainingResult> {
  const random = createRandom(settings.seed);
  const [target, ...sources] = domains as [Domain, ...Domain[]];
  const tagger = new LinearTagger(encoder, domains, random.fork("heads"));
  const head = tagger.heads.get(target)!;
  const training = { settings, history: [] as EpochRecord[] };
  const recogniser = createRecogniser({ encoder, head, tags: bioTags(target.types), training });

  const forTrainingOnly: { dispose(): void }[] = sources.flatMap((source) =>
    Object.values(tagger.heads.get(source)!),
  );
  try {
    const { mocl, typeNames } = settings;
    const wrapped = mocl && (await addMocl(tagger, domains, mocl, typeNames, random.fork("keys")));
    if (wrapped) forTrainingOnly.push(wrapped);
    const plan = planBatches(target, sources, settings, random.fork("batches"));
    const { types, sentences } = target;
    const { name: device, description: deviceDescription } = encoder.device;
    onProgress?.({
      kind: "start",
      settings,
      device,
      deviceDescription,
      sentences: sentences.length,
      types,
      steps: plan.steps,
    });

    const scoreDev = dev && ((): Promise<Scores> => recogniser.evaluate(dev, { onProgress, signal }));
    const dropout = random.fork("dropout");
    const result = await fit(wrapped || tagger, {
      plan,
      settings,
      random: dropout,
      scoreDev,
      onProgress,
      signal,
    });
    await checkFinite(recogniser, target);
    training.history = result.history;
    return { recogniser, ...result };
  } catch (error) {
    recogniser.dispose();
    throw error;
  } finally {
    for (const part of forTrainingOnly) part.dispose();
  }
}

/** The loop sees a bad update in the next step's loss, and the last update has none. */
async function checkFinite(recogniser: Recogniser, { sentences }: Domain): Promise<void> {
  await recogniser.predict(sentences[0]!.words.join(" ")).catch((cause: unknown) => {
    if (!(cause instanceof NomenError && cause.code === "DAMAGED_MODEL")) throw cause;
    throw new NomenError(
      "DIVERGED",
      "the last step left weights that are not numbers; lower the learning rate",
    );
  });
}

function addMocl(
  tagger: Tagger,
  domains: readonly Domain[],
  { bridge, negatives, ...rest }: MoclSettings,
  typeNames: Settings["typeNames"],
  random: Random,
): ReturnType<typeof withMocl> {
  const keyGenerators = new Map(
    domains.map((domain) => [domain, createKeyGenerator(domain.sentences, { bridge, negatives, typeNames })]),
  );
  return withMocl(tagger, { ...rest, keyGenerators, random });
}
