import { type Document, NomenError } from "@nomen/core";
import { type Scores, scoreEntities } from "@nomen/metrics";
import type { Precision } from "@nomen/runtime";
import { type Classifier, type FoundMention, findEntities } from "./find-entities.js";
import { groupDocuments, toDocument } from "./group-documents.js";
import { type Model, saveModel } from "./model-folder.js";
import type { Settings } from "./settings.js";
import { tagRules } from "./tag-set.js";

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
  /** The entities of a text of any length, in order, each with its offsets and confidence. */
  predict(input: string | Document, options?: PredictOptions): Promise<FoundMention[]>;
  /** Each document in turn, with the entities found in place of its own. Faster than one `predict` each. */
  predictAll(
    inputs: Iterable<string | Document> | AsyncIterable<string | Document>,
    options?: PredictOptions,
  ): AsyncIterable<Document & { entities: FoundMention[] }>;
  evaluate(gold: readonly Document[], options?: EvaluateOptions): Promise<Scores>;
  /** A model already in the folder is replaced only once the new one is whole. */
  save(folder: string): Promise<void>;
  /** Frees the weights, as soon as any prediction or save that is under way has ended. */
  dispose(): void;
}

export function createRecogniser(model: Model, precision: Precision = 8): Recogniser {
  const { encoder, head, tags, training } = model;
  const classifier: Classifier = { encoder, head, rules: tagRules(tags, training === undefined), precision };
  let disposed = false;
  let users = 0;
  const freeIfUnused = (): void => {
    if (disposed && users === 0) for (const part of [encoder, head.weight, head.bias]) part.dispose();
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

  const predictAll: Recogniser["predictAll"] = async function* (inputs, { signal } = {}) {
    for await (const group of groupDocuments(inputs, signal)) {
      const found = await useWeights(() => findEntities(classifier, group, signal));
      yield* group.map((document, i) => ({ ...document, entities: found[i]! }));
    }
  };

  return {
    types: [...new Set(classifier.rules.flatMap(({ type }) => type ?? []))].sort(),
    settings: training?.settings,
    predictAll,
    async predict(input, { signal } = {}) {
      return (await useWeights(() => findEntities(classifier, [toDocument(input)], signal)))[0]!;
    },
    async evaluate(gold, { signal, onProgress } = {}) {
      const predicted: Document[] = [];
      for await (const document of predictAll(gold, { signal })) {
        predicted.push(document);
        onProgress?.({ kind: "scoring", documents: predicted.length, totalDocuments: gold.length });
      }
      return scoreEntities(gold, predicted);
    },
    save: (folder) => useWeights(() => saveModel(folder, model)),
    dispose() {
      if (disposed) return;
      disposed = true;
      freeIfUnused();
    },
  };
}
