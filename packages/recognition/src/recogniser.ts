import { type Document, NomenError } from "@nomen/core";
import { type Scores, scoreEntities } from "@nomen/metrics";
import type { Precision } from "@nomen/runtime";
import { entityVectors } from "./entity-vectors.js";
import { findEntities } from "./find-entities.js";
import { groupDocuments, toDocument } from "./group-documents.js";
import type { EpochRecord } from "./manifest.js";
import { type Model, saveModel } from "./model-folder.js";
import type { Settings } from "./settings.js";
import type { FoundMention } from "./tag-documents.js";

export interface PredictOptions {
  signal?: AbortSignal;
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
  /** Each document in turn, with the entities found in place of its own. Faster than one `predict` each. */
  predictAll(
    inputs: Iterable<string | Document> | AsyncIterable<string | Document>,
    options?: PredictOptions,
  ): AsyncIterable<Document & { entities: FoundMention[] }>;
  evaluate(gold: readonly Document[], options?: EvaluateOptions): Promise<Scores>;
  /** For each document, a vector for each of its own entities: the mean of its words' states in the encoder. */
  entityVectors(documents: readonly Document[], options?: PredictOptions): Promise<Float32Array[][]>;
  /** A model already in the folder is replaced only once the new one is whole. */
  save(folder: string): Promise<void>;
  /** Frees the weights, as soon as any prediction or save that is under way has ended. */
  dispose(): void;
}

export function createRecogniser(model: Model, precision: Precision = 8): Recogniser {
  const { network, training } = model;
  const finding = { precision, decoding: training?.settings ?? {} };
  let disposed = false;
  let users = 0;
  const freeIfUnused = (): void => {
    if (disposed && users === 0) for (const part of network.parts) part.dispose();
  };
  const useWeights = async <T>(work: () => Promise<T>): Promise<T> => {
    if (disposed) throw new NomenError("DISPOSED", "this recogniser has been disposed of");
    users++;
    try {
      await network.refresh?.();
      return await work();
    } finally {
      users--;
      freeIfUnused();
    }
  };

  const predictAll: Recogniser["predictAll"] = async function* (inputs, { signal } = {}) {
    for await (const group of groupDocuments(inputs, signal)) {
      const found = await useWeights(() => findEntities(network, group, { ...finding, signal }));
      yield* group.map((document, i) => ({ ...document, entities: found[i]! }));
    }
  };

  return {
    types: network.types,
    settings: training?.settings,
    history: training?.history ?? [],
    predictAll,
    async predict(input, { signal } = {}) {
      return (await useWeights(() => findEntities(network, [toDocument(input)], { ...finding, signal })))[0]!;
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
      useWeights(() => entityVectors(network.encoder, documents, { precision, signal })),
    save: (folder) => useWeights(() => saveModel(folder, model)),
    dispose() {
      if (disposed) return;
      disposed = true;
      freeIfUnused();
    },
  };
}
