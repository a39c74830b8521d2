import {
  createRandom,
  type Document,
  type DownloadProgress,
  type LabelledSentence,
  NomenError,
} from "@nomen/core";
import { type BertEncoder, keepLowestLayers, readEncoder } from "@nomen/encoders/internal";
import { createKeyGenerator, type KeyGenerator, type KeyOptions } from "@nomen/keys";
import type { Scores } from "@nomen/metrics";
import {
  type CheckpointOptions,
  type CheckpointProgress,
  type DeviceOptions,
  openDevice,
} from "@nomen/runtime";
import { TrainingRun } from "@nomen/runtime/internal";
import { countSentences, planBatches } from "./batches.js";
import { buildModel } from "./build-model.js";
import type { Part } from "./classifier.js";
import { fitToWindows, readDomain, readGold, warnOfUnusedNames } from "./domains.js";
import { type EpochProgress, encoderParametersOf, fit, type StepProgress, startOfFit } from "./fit.js";
import { identifyRun } from "./identify-run.js";
import type { EpochRecord } from "./manifest.js";
import { type MoclTagger, withMocl } from "./mocl.js";
import { checkDestination } from "./model-folder.js";
import { checkCombination, checkFrozen, PAPER_RECIPES, readsTypeNames, resolveSettings } from "./recipes.js";
import { createRecogniser, type Recogniser, type ScoringProgress } from "./recogniser.js";
import { checkSettings, type Settings, type SettingsInput } from "./settings.js";
import { findStartingPoint, forgottenTypes, type Origin } from "./starting-point.js";
import type { Domain, Tagger, TaggerFactory } from "./tagger.js";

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

export interface TrainingOptions extends SettingsInput, DeviceOptions, CheckpointOptions {
  train: readonly Document[];
  /** Scored during training. The default recipe keeps the epoch that does best on it. */
  dev?: readonly Document[];
  /** Scored once, at the end. */
  test?: readonly Document[];
  /** Other labelled domains to learn from, each with its own types. */
  sources?: readonly (readonly Document[])[];
  /** A trained model to go on from, in place of `encoder`. The types may be new; those it knows keep what they learnt. */
  from?: string;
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
  const { train, dev, test, sources = [], from, out, device: deviceName, threads, ...rest } = options;
  const {
    tagger: createTagger,
    keyGenerator,
    onProgress,
    onWarning: warn = (): void => {},
    signal,
    resume: _resume,
    checkpointSeconds: _checkpointSeconds,
    ...input
  } = rest;

  checkSettings(input);
  checkCombination(input, {
    source: sources.length > 0,
    dev: dev !== undefined,
    tagger: createTagger !== undefined,
    keyGenerator: keyGenerator !== undefined,
  });
  const target = readDomain("target", train, warn);
  const others = sources.map((source) => readDomain("source", source, warn));
  const devGold = dev && readGold("dev", dev, target, warn);
  const testGold = test && readGold("test", test, target, warn);
  if (readsTypeNames(input)) warnOfUnusedNames(input.typeNames ?? {}, [target, ...others], warn);
  else if (Object.keys(input.typeNames ?? {}).length > 0)
    warn("typeNames is used only by MoCL, the modular recipe and nameSwap");
  if (PAPER_RECIPES.includes(input.recipe) && others.length === 0) {
    warn(`the ${input.recipe} recipe has no source to train with`);
  }
  if (out !== undefined) await checkDestination(out);

  const held = new Set<Part>();
  const hold = (...parts: readonly Part[]): void => {
    for (const part of parts) held.add(part);
  };
  const work = async (run: TrainingRun): Promise<TrainingResult> => {
    const device = await openDevice({ device: deviceName, threads });
    const start = await findStartingPoint(input, from, { onProgress, signal });
    const forgotten = forgottenTypes(start, target.types);
    if (forgotten.length > 0) {
      warn(
        `${from} knows types that the training set lacks, and the new model will not find them: ${forgotten.join(", ")}`,
      );
    }
    const settings = resolveSettings(
      // A trained head reads the top layer, so a preset must not drop that.
      {
        ...input,
        encoder: start.name,
        layers: input.layers ?? (from === undefined ? undefined : start.config.layers),
      },
      {
        sentences: target.sentences.length,
        sourceSentences: countSentences(others),
        encoderLayers: start.config.layers,
      },
    );

    checkFrozen(settings, start.config.layers);

    const openEncoder = async ({ folder, config }: Origin): Promise<BertEncoder> => {
      const kept = keepLowestLayers(config, settings.layers);
      const encoder = await readEncoder(folder, kept, { device, train: settings, signal });
      hold(encoder);
      return encoder;
    };
    const random = createRandom(settings.seed);
    const encoder = await openEncoder(start);
    const domains = [target, ...others].map((domain) => fitToWindows(domain, encoder, warn));
    const blueprint = { start, encoder, domains, settings, createTagger, openEncoder, hold };
    const { tagger, network } = await buildModel({ ...blueprint, random: random.fork("heads") });
    const wrapped = await addMocl(tagger, domains, settings, keyGenerator);
    if (wrapped) hold(wrapped);
    const [own, ...sourceDomains] = domains as [Domain, ...Domain[]];

    const encoderParameters = encoderParametersOf(tagger);
    const custom = { hasOwnTagger: createTagger !== undefined, hasOwnKeys: keyGenerator !== undefined };
    const standing = await run.begin(
      {
        identify: () => identifyRun({ target, sources: others, dev: devGold, settings, ...custom }),
        device,
        parameters: [
          ...encoderParameters.filter(({ trainable }) => trainable),
          ...tagger.headParameters,
          ...(wrapped?.keyParameters ?? []),
        ],
        frozen: encoderParameters.filter(({ trainable }) => !trainable),
        async save(folder) {
          await checkFinite(recogniser, own);
          await recogniser.save(folder);
        },
      },
      startOfFit(),
    );
    const recogniser: Recogniser = createRecogniser({
      network,
      training: { settings, history: standing.notes.history },
    });

    const plan = planBatches(own, sourceDomains, settings, random.fork("batches"));
    onProgress?.({
      kind: "start",
      settings,
      device: device.name,
      deviceDescription: device.description,
      sentences: own.sentences.length,
      types: own.types,
      steps: plan.steps,
    });
    const score = (gold: readonly Document[]): Promise<Scores> =>
      recogniser.evaluate(gold, { onProgress, signal }).catch(blameTraining);
    const result = await fit(wrapped ?? tagger, {
      plan,
      settings,
      random: random.fork("dropout"),
      scoreDev: devGold && ((): Promise<Scores> => score(devGold)),
      standing,
      pause: () => run.pause(),
      onProgress,
      signal,
    });
    await checkFinite(recogniser, own);

    const scores = testGold && (await score(testGold));
    // Saving comes last, so that a run which throws has not replaced the model in the folder.
    signal?.throwIfAborted();
    if (out !== undefined) await recogniser.save(out);
    for (const part of network.parts) held.delete(part);
    return { recogniser, ...result, history: [...result.history], test: scores };
  };
  try {
    return await TrainingRun.guard(options, work);
  } finally {
    for (const part of held) part.dispose();
  }
}

/** The loop sees a bad update in the next step's loss, and the last update has none. */
async function checkFinite(recogniser: Recogniser, { sentences }: Domain): Promise<void> {
  await recogniser.predict(sentences[0]!.words.join(" ")).catch(blameTraining);
}

function blameTraining(cause: unknown): never {
  if (!(cause instanceof NomenError && cause.code === "DAMAGED_MODEL")) throw cause;
  throw new NomenError("DIVERGED", "the last step left scores that are not numbers; lower the learning rate");
}

async function addMocl(
  tagger: Tagger,
  domains: readonly Domain[],
  { mocl, typeNames }: Settings,
  createKeys: TrainingOptions["keyGenerator"] = createKeyGenerator,
): Promise<MoclTagger | undefined> {
  if (!mocl) return undefined;
  const { bridge, negatives, ...rest } = mocl;
  const keyGenerators = new Map(
    domains.map((domain) => [domain, createKeys(domain.sentences, { bridge, negatives, typeNames })]),
  );
  return withMocl(tagger, { ...rest, keyGenerators });
}
