import { type Document, NomenError } from "@nomen/core";
import { type Scores, scoreEntities } from "@nomen/metrics";
import type { Precision } from "@nomen/runtime";
import { groupDocuments, toDocument } from "../data/group-documents.js";
import type { Model, Predictor } from "../model.js";
import type { Settings } from "../recipes/settings.js";
import type { EpochRecord } from "../store/manifest.js";
import { type SaveOptions, type StoredModel, saveModel } from "../store/model-folder.js";
import { entityVectors } from "./entity-vectors.js";
import { type FoundMention, findMentions } from "./find-mentions.js";
import { predictSpans } from "./predict-spans.js";

export interface PredictOptions {
  signal?: AbortSignal;
}

export interface PredictAllOptions extends PredictOptions {
  /** With it, the model reads a few hundred words at a time and awaits this between, so that other work can go first. */
  pause?: () => Promise<unknown>;
}

export interface EvaluateOptions extends PredictOptions {
  onProgress?: (progress: ScoringProgress) => void;
}

export interface ScoringProgress {
  kind: "scoring";
  documents: number;
  totalDocuments: number;
}

export interface Recogniser {
  /** The entity types that it finds, sorted. */
  readonly types: readonly string[];
  /** How it was trained, less any setting newer than the model; undefined for a token classifier from elsewhere. */
  readonly settings: Partial<Settings> | undefined;
  /** Each epoch of its training; empty for a token classifier from elsewhere. */
  readonly history: readonly EpochRecord[];
  /** The entities of a text of any length, in order, each with its offsets and confidence. */
  predict(input: string | Document, options?: PredictOptions): Promise<FoundMention[]>;
  /** Each document in turn, with the entities found in place of its own and its other fields kept. Faster than one `predict` each. */
  predictAll(
    inputs: Iterable<string | Document> | AsyncIterable<string | Document>,
    options?: PredictAllOptions,
  ): AsyncIterable<Document & { entities: FoundMention[] }>;
  evaluate(gold: readonly Document[], options?: EvaluateOptions): Promise<Scores>;
  /** For each document, a vector for each of its own entities: the mean of its words' states in the encoder. */
  entityVectors(documents: readonly Document[], options?: PredictOptions): Promise<Float32Array[][]>;
  /** A model already in the folder is replaced only once the new one is whole. */
  save(folder: string, options?: SaveOptions): Promise<void>;
  /** Frees the weights, as soon as any prediction or save that is under way has ended. */
  dispose(): void;
}

export function createRecogniser(
  stored: StoredModel<Model | Predictor>,
  precision: Precision = 8,
): Recogniser {
  const { model, training } = stored;
  let disposed = false;
  let users = 0;
  const freeIfUnused = (): void => {
    if (disposed && users === 0) model.dispose();
  };
  const useWeights = async <T>(work: () => Promise<T>): Promise<T> => {
    if (disposed) throw new NomenError("DISPOSED", "this recogniser has been disposed of");
    users++;
    try {
      return await work();
    } finally {
      users--;
      freeIfUnused();
    }
  };

  const find = (
    documents: readonly Document[],
    { signal, pause }: PredictAllOptions,
  ): Promise<FoundMention[][]> =>
    useWeights(() =>
      findMentions(documents, (sentences) => predictSpans(stored, sentences, { precision, signal }), pause),
    );

  const predictAll: Recogniser["predictAll"] = async function* (inputs, options = {}) {
    for await (const group of groupDocuments(inputs, options.signal)) {
      const found = await find(group, options);
      yield* group.map(({ labelledTypes, ...document }, i) => ({ ...document, entities: found[i]! }));
    }
  };

  return {
    types: model.types,
    settings: training?.settings,
    history: training?.history ?? [],
    predictAll,
    async predict(input, { signal } = {}) {
      return (await find([toDocument(input)], { signal }))[0]!;
    },
    async evaluate(gold, { signal, onProgress } = {}) {
      const predicted: Document[] = [];
      for await (const document of predictAll(gold, { signal })) {
        predicted.push(document);
        onProgress?.({ kind: "scoring", documents: predicted.length, totalDocuments: gold.length });
      }
      return scoreEntities(gold, predicted);
    },
    entityVectors: (documents, { signal } = {}) =>
      useWeights(() => entityVectors(model.encoders[0], documents, { precision, signal })),
    save: (folder, options) =>
      useWeights(() => {
        if ("save" in model) return saveModel(folder, { model, training }, options);
        throw new NomenError("UNSUPPORTED_MODEL", "a recogniser of types by name has learnt nothing to save");
      }),
    dispose() {
      if (disposed) return;
      disposed = true;
      freeIfUnused();
    },
  };
}
