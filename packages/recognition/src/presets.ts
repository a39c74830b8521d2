import type { Situation } from "./recipes.js";
import type { Settings } from "./settings.js";

interface Preset extends Pick<Settings, "encoder" | "batchSize" | "learningRate" | "tiedHead"> {
  /** For 100 sentences. */
  epochs: number;
  /** The most layers, from the top, that are trained. */
  trainedLayers: number;
}

const LARGE = { encoder: "FacebookAI/roberta-large", batchSize: 8, tiedHead: false };

/** The default recipe at three costs, each chosen on CrossNER's dev sets: see `docs/results.md`. */
export const PRESETS: Record<Settings["preset"], Preset> = {
  fast: {
    encoder: "FacebookAI/roberta-base",
    epochs: 6,
    batchSize: 4,
    learningRate: 2e-4,
    trainedLayers: 6,
    tiedHead: true,
  },
  default: { ...LARGE, epochs: 12, learningRate: 1.2e-4, trainedLayers: 10 },
  best: { ...LARGE, epochs: 20, learningRate: 8e-5, trainedLayers: 16 },
};

/** What a preset changes in stock fine-tuning. */
export function fitPreset(
  name: Settings["preset"],
  { sentences, encoderLayers }: Situation,
): Partial<Settings> {
  const { encoder: _, epochs, trainedLayers, ...preset } = PRESETS[name];
  // Under 100 sentences need about as many steps as 100 do. Past that, steps grow as the square root.
  const fitted = Math.round(epochs * Math.max(100 / sentences, Math.sqrt(100 / sentences)));
  return {
    ...preset,
    epochs: Math.min(Math.max(fitted, 3), 4 * epochs),
    headLearningRate: 1e-3,
    frozenLayers: Math.max(0, encoderLayers - trainedLayers),
    freezeEmbeddings: true,
    frozenPrecision: 8,
    mentionSwap: 0.3,
    entityPenalty: 2,
    confidenceTemperature: 2,
  };
}
