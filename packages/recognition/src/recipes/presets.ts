import type { Settings } from "./settings.js";

/** What a recipe may fit itself to. */
export interface TrainingSize {
  sentences: number;
  sourceSentences?: number;
  encoderLayers: number;
}

export interface Situation extends TrainingSize {
  preset: Settings["preset"];
  hasAdapters: boolean;
}

interface Preset
  extends Pick<Settings, "encoder" | "batchSize" | "learningRate" | "tiedHead" | "entityPenalty">,
    Partial<
      Pick<Settings, "layerRateFactor" | "nameSwap" | "passPieces" | "entityAdapter" | "cloze" | "caseSwap">
    > {
  /** For 100 sentences. */
  epochs: number;
  /** The most layers that are kept. A large encoder's top ones serve its pre-training more than ours. */
  layers: number;
  /** The most of those, from the top, that are trained. */
  trainedLayers: number;
  /** What differs when adapters are trained. */
  withAdapters: Partial<Omit<Preset, "encoder" | "withAdapters">>;
}

const LARGE = { encoder: "FacebookAI/roberta-large", batchSize: 8, tiedHead: false, entityPenalty: 3 };

/** Of every preset, when adapters are trained. The layers are those of the shipped entity adapters. */
const ADAPTERS = {
  epochs: 6,
  batchSize: 4,
  layers: 18,
  trainedLayers: 18,
  layerRateFactor: 1,
  tiedHead: true,
  entityPenalty: 2,
  passPieces: 512,
  entityAdapter: true,
  caseSwap: 0.15,
};

/** The default recipe at three costs, each chosen on CrossNER's dev sets: see `docs/results.md`. */
export const PRESETS: Record<Settings["preset"], Preset> = {
  fast: {
    encoder: "FacebookAI/roberta-base",
    epochs: 6,
    batchSize: 4,
    learningRate: 2e-4,
    layers: 12,
    trainedLayers: 6,
    tiedHead: true,
    entityPenalty: 2,
    withAdapters: ADAPTERS,
  },
  default: {
    ...LARGE,
    epochs: 10,
    learningRate: 2e-4,
    layers: 18,
    trainedLayers: 6,
    withAdapters: ADAPTERS,
  },
  best: {
    ...LARGE,
    epochs: 15,
    learningRate: 2e-4,
    layerRateFactor: 0.85,
    nameSwap: 0.15,
    layers: 20,
    trainedLayers: 12,
    withAdapters: { ...ADAPTERS, cloze: true },
  },
};

/** What a preset changes in stock fine-tuning. */
export function fitPreset({
  preset: name,
  sentences,
  encoderLayers,
  hasAdapters,
}: Situation): Partial<Settings> {
  const { encoder: _, withAdapters, ...fineTuning } = PRESETS[name];
  const { epochs, trainedLayers, ...preset } = { ...fineTuning, ...(hasAdapters && withAdapters) };
  const layers = Math.min(preset.layers, encoderLayers);
  // Under 100 sentences need about as many steps as 100 do. Past that, steps grow as the square root.
  const fitted = Math.round(epochs * Math.max(100 / sentences, Math.sqrt(100 / sentences)));
  return {
    ...preset,
    layers,
    epochs: Math.min(Math.max(fitted, 3), 4 * epochs),
    headLearningRate: 1e-3,
    frozenLayers: Math.max(0, layers - trainedLayers),
    freezeEmbeddings: true,
    frozenPrecision: 8,
    mentionSwap: 0.3,
    confidenceTemperature: 2,
  };
}

/** A cloze has adapters in its upper half, which is where the language model chooses its words. */
export function clozeFrozenLayers(encoderLayers: number): number {
  return Math.floor(encoderLayers / 2);
}

/**
 * How many of its encoder's layers a student keeps. A wide, shallow encoder beats a narrow, deep one of the same
 * speed, since much of what it knows of names is in its embeddings, which cost no time.
 */
export const STUDENT_LAYERS = 3;

/** What `distillRecogniser` changes in the default recipe, for a small encoder and thousands of sentences. */
export const STUDENT = {
  preset: "fast",
  epochs: 3,
  batchSize: 8,
  learningRate: 2e-4,
  frozenLayers: 0,
  tiedHead: true,
  caseSwap: ADAPTERS.caseSwap,
  entityPenalty: 1,
  confidenceTemperature: 1,
} satisfies Partial<Settings>;
