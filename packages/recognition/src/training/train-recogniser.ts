import { createRandom, type Document, NomenError } from "@nomen/core";
import { createKeyGenerator } from "@nomen/keys";
import type { Scores } from "@nomen/metrics";
import { openDevice, type TrainerState, type TrainingRun, withTrainingRun } from "@nomen/runtime";
import type { Domain } from "../data/domains.js";
import { readEntityAdapter } from "../entity-adapter/adapter-folder.js";
import { countLevels } from "../heads/bio/inner-levels.js";
import { type MoclModel, withMocl } from "../mocl/mocl.js";
import type { Model } from "../model.js";
import { createRecogniser, type Recogniser } from "../prediction/recogniser.js";
import { findUnusedRate } from "../recipes/resolve-settings.js";
import type { Settings } from "../recipes/settings.js";
import type { EpochRecord } from "../store/manifest.js";
import { checkDestination } from "../store/model-folder.js";
import { planBatches } from "./batches.js";
import { createModel } from "./create-model.js";
import { identifyRun } from "./identify-run.js";
import {
  checkTypeNames,
  fitToLanguage,
  readData,
  settingsFor,
  settingsIn,
  type TrainingOptions,
} from "./options.js";
import { planTraining, toEpochRecord } from "./plan.js";
import { findStartingPoint, forgottenTypes } from "./starting-point.js";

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
  const {
    from,
    out,
    adapterOnly,
    tagger,
    keyGenerator,
    onProgress,
    onWarning: warn = (): void => {},
    signal,
  } = options;
  const { entityAdapter: named } = options;
  const entityAdapter = typeof named === "string" && named ? await readEntityAdapter(named) : undefined;
  const input = settingsIn({
    ...options,
    adapterRank: options.adapterRank ?? entityAdapter?.rank,
    layers: options.layers ?? entityAdapter?.tagger.layers,
  });
  if (out !== undefined) await checkDestination(out);
  let data = await readData(options, input, warn);

  // They outlive `train`, since a run that fails is rescued from them.
  let model: Model | undefined;
  let mocl: MoclModel | undefined;
  const train = async (run: TrainingRun): Promise<TrainingResult> => {
    // A checkpoint from before nesting goes on with the outermost entities.
    if (run.storedSettings && !("nested" in run.storedSettings) && countLevels(data.target) > 1) {
      data = await readData(options, { ...input, nested: false }, () => {});
    }
    const device = await openDevice(options);
    const fitted = await fitToLanguage(input, data.target, { from, resumed: run.storedSettings }, warn);
    const start = await findStartingPoint(fitted, options);
    const forgotten = forgottenTypes(start, data.target.types);
    if (forgotten.length > 0) {
      warn(
        `${from} knows types that the training set lacks, and the new model will not find them: ${forgotten.join(", ")}; --keep-types keeps them`,
      );
    }
    const wished = settingsFor(fitted, start, data, run.storedSettings);
    const unusedRate = findUnusedRate(input, wished);
    if (unusedRate) warn(unusedRate);
    checkTypeNames(wished, data, warn);

    const random = createRandom(wished.seed);
    const setup = { start, entityAdapter, domains: [data.target, ...data.sources], device, random, warn };
    const { model: trained, domains, settings } = await createModel({ ...setup, settings: wished }, options);
    const [target, ...sources] = domains;
    model = trained;
    mocl = await addMocl(trained, [target, ...sources], settings, keyGenerator);

    /** The loop sees a bad update in the next step's loss, and the last update has none. */
    const checkedRecogniser = async ({ history }: TrainerState<Scores>): Promise<Recogniser> => {
      const training = { settings, history: history.map(toEpochRecord) };
      const recogniser = createRecogniser({ model: trained, training });
      await recogniser.predict(target.sentences[0]!.words.join(" ")).catch(blameTraining);
      return recogniser;
    };
    const score = (gold: readonly Document[]): Promise<Scores> =>
      createRecogniser({ model: trained, training: { settings, history: [] } })
        .evaluate(gold, { onProgress, signal })
        .catch(blameTraining);

    const encoderParameters = trained.encoders.flatMap(({ parameters }) => parameters);
    const { state, fit } = await run.begin<Scores>({
      identify: () => identifyRun({ ...data, settings, hasOwnTagger: !!tagger, hasOwnKeys: !!keyGenerator }),
      device,
      parameters: [
        ...encoderParameters.filter(({ trainable }) => trainable),
        ...trained.headParameters,
        ...(mocl?.momentumEncoder.parameters ?? []),
      ],
      frozenChecksum: trained.encoders.map(({ baseChecksum }) => baseChecksum ?? "").join(""),
      frozen: adapterOnly ? [] : encoderParameters.filter(({ trainable }) => !trainable),
      save: async (folder, last) => (await checkedRecogniser(last)).save(folder, { adapterOnly }),
    });

    const batchPlan = planBatches(target, sources, settings, random.fork("batches"));
    onProgress?.({
      kind: "start",
      settings,
      device: device.name,
      deviceDescription: device.description,
      sentences: target.sentences.length,
      types: target.types,
      steps: batchPlan.steps,
    });
    const scoreDev = data.dev && ((): Promise<Scores> => score(data.dev!));
    await fit(
      planTraining(mocl ?? trained, {
        batchPlan,
        settings,
        random: random.fork("dropout"),
        scoreDev,
        onProgress,
      }),
    );

    // Merged weights are rounded otherwise, and the scores must be those of the model that is saved.
    const merges = settings.adapterRank > 0 && !adapterOnly;
    if (merges) for (const each of trained.encoders) await each.mergeAdapters(8);
    const recogniser = await checkedRecogniser(state);
    const dev = merges ? await scoreDev?.() : state.best?.metrics;
    const test = data.test && (await score(data.test));
    // Saving comes last, so that a run which throws has not replaced the model in the folder.
    signal?.throwIfAborted();
    if (out !== undefined) await recogniser.save(out, { adapterOnly });
    const piecesPerSecond = state.total.pieces / state.total.seconds;
    return { recogniser, history: [...recogniser.history], dev, test, piecesPerSecond };
  };
  try {
    return await withTrainingRun(options, train);
  } catch (error) {
    model?.dispose();
    throw error;
  } finally {
    mocl?.momentumEncoder.dispose();
  }
}

function blameTraining(cause: unknown): never {
  if (!(cause instanceof NomenError && cause.code === "DAMAGED_MODEL")) throw cause;
  throw new NomenError("DIVERGED", "the last step left scores that are not numbers; lower the learning rate");
}

async function addMocl(
  model: Model,
  domains: readonly Domain[],
  { mocl, typeNames }: Settings,
  createKeys: TrainingOptions["keyGenerator"] = createKeyGenerator,
): Promise<MoclModel | undefined> {
  if (!mocl) return undefined;
  const { bridge, negatives, ...rest } = mocl;
  const keyGenerators = new Map(
    domains.map((domain) => [domain, createKeys(domain.sentences, { bridge, negatives, typeNames })]),
  );
  return withMocl(model, { ...rest, keyGenerators });
}
