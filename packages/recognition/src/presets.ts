import type { Situation } from "./recipes.js";
import type { Settings } from "./settings.js";

interface Preset {
  encoder: string;
  /** For 100 to 200 sentences. */
  epochs: number;
  learningRate: number;
  /** The most layers that are kept. */
  layers: number;
  /** The most of those, from the top, that are trained. */
  trainedLayers: number;
}

/** The default recipe at three costs, each chosen on CrossNER's dev sets: see `docs/results.md`. */
export const PRESETS: Record<Settings["preset"], Preset> = {
  fast: { encoder: "FacebookAI/roberta-base", epochs: 6, learningRate: 2e-4, layers: 12, trainedLayers: 6 },
  default: {
    encoder: "FacebookAI/roberta-large",
    epochs: 10,
    learningRate: 1.4e-4,
    layers: 20,
    trainedLayers: 8,
  },
  best: {
    encoder: "FacebookAI/roberta-large",
    epochs: 15,
    learningRate: 1e-4,
    layers: 24,
    trainedLayers: 12,
  },
};

/** What a preset changes in stock fine-tuning. */
export function fitPreset(
  name: Settings["preset"],
  { sentences, encoderLayers }: Situation,
): Partial<Settings> {
  const { epochs, learningRate, trainedLayers, ...preset } = PRESETS[name];
  const layers = Math.min(preset.layers, encoderLayers);
  // Under 100 sentences need about as many steps as 100 do, and over 200 need no more than 200.
  const fitted = Math.round((epochs * Math.min(Math.max(sentences, 100), 200)) / sentences);
  return {
    layers,
    epochs: Math.min(Math.max(fitted, 3), 4 * epochs),
    learningRate,
    headLearningRate: 1e-3,
    frozenLayers: Math.max(0, layers - trainedLayers),
    freezeEmbeddings: true,
    frozenPrecision: 8,
    mentionSwap: 0.3,
    batchSize: 4,
    tiedHead: true,
    entityPenalty: 2,
    confidenceTemperature: 2,
  };
}
