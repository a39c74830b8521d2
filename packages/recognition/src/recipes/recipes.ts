import { PASS_PIECES } from "../data/pieces.js";
import { fitPreset, PRESETS, type Situation } from "./presets.js";
import type { Settings } from "./settings.js";

type Defaults = Omit<
  Settings,
  "recipe" | "preset" | "schedule" | "encoder" | "layers" | "mocl" | "typeNames" | "seed"
> & { layers?: number };

/** All that differs between recipes. No other code asks for a recipe's name. */
export interface Recipe {
  head: "linear" | "modular";
  /** The encoder of each preset that it has. */
  encoders: Partial<Record<Settings["preset"], string>>;
  /** What takes their place for text that is not English. A recipe that copies a paper keeps the paper's. */
  multilingualEncoders?: Record<Settings["preset"], string>;
  /** The settings of each schedule that it has. */
  schedules: Partial<Record<Settings["schedule"], (situation: Situation) => Defaults>>;
  /** Unless it is told otherwise. 0 is full fine-tuning. */
  adapterRank: number;
  sources: "refused" | "optional" | "expected";
  /** A source's sentences come in steps of their own before the target's, after them in each batch, or in turn. */
  sourceOrder: "first" | "appended" | "interleaved";
  /** Whether an epoch's last batch is filled from the next epoch, which wastes less than a short one. */
  fillsBatches: boolean;
  /** Whether the best epoch on a dev set is kept. Otherwise only `patience` keeps it. */
  keepsBest: boolean;
}

/** A stock PyTorch token classifier, setting for setting: see `packages/experiments/peer/ner_peer.py`. */
const PLAIN: Defaults = {
  epochs: 15,
  batchSize: 8,
  learningRate: 1e-4,
  adapterRank: 0,
  adapterLearningRate: 1e-3,
  entityAdapter: false,
  cloze: false,
  layerRateFactor: 1,
  headLearningRate: 1e-4,
  weightDecay: 0.01,
  beta2: 0.999,
  warmup: 0.1,
  rateDecay: true,
  clipNorm: 1,
  frozenLayers: 0,
  freezeEmbeddings: false,
  frozenPrecision: 32,
  passPieces: PASS_PIECES,
  mentionSwap: 0,
  nameSwap: 0,
  caseSwap: 0,
  tiedHead: false,
  nested: true,
  patience: null,
  entityPenalty: 0,
  confidenceTemperature: 1,
};

const SHORT: Defaults = { ...PLAIN, epochs: 16, headLearningRate: 1e-3 };

/** CrossNER's own training: plain Adam until the dev score stalls. */
const CROSSNER_PAPER: Defaults = {
  ...PLAIN,
  epochs: 300,
  batchSize: 16,
  learningRate: 5e-5,
  headLearningRate: 5e-5,
  weightDecay: 0,
  warmup: 0,
  rateDecay: false,
  clipNorm: null,
  patience: 8,
};

const MTD_WARMUP_STEPS = 500;

/** MTD's own training. It never stops early, and keeps the epoch with the best dev score. */
function modularPaper({ sentences, sourceSentences }: Situation): Defaults {
  const [epochs, batchSize] = [30, 16];
  const steps = (epochs * (sourceSentences || sentences)) / batchSize;
  return {
    ...PLAIN,
    epochs,
    batchSize,
    learningRate: 1e-5,
    headLearningRate: 1e-5,
    weightDecay: 1e-4,
    beta2: 0.98,
    warmup: Math.min(1, MTD_WARMUP_STEPS / steps),
    clipNorm: null,
    patience: epochs,
  };
}

/** What the MoCL paper's base models, which learn from a source, have in common. */
const TRANSFER: Recipe = {
  head: "linear",
  encoders: { default: "google-bert/bert-base-cased" },
  schedules: { short: () => SHORT, paper: () => CROSSNER_PAPER },
  adapterRank: 0,
  sources: "expected",
  sourceOrder: "appended",
  fillsBatches: true,
  keepsBest: false,
};

export const RECIPES: Record<Settings["recipe"], Recipe> = {
  default: {
    ...TRANSFER,
    encoders: { fast: PRESETS.fast.encoder, default: PRESETS.default.encoder, best: PRESETS.best.encoder },
    // Each has the layers, and so the speed, of the English one.
    multilingualEncoders: {
      fast: "FacebookAI/xlm-roberta-base",
      default: "FacebookAI/xlm-roberta-large",
      best: "FacebookAI/xlm-roberta-large",
    },
    schedules: { short: (situation) => ({ ...PLAIN, ...fitPreset(situation) }) },
    adapterRank: 16,
    sources: "optional",
    keepsBest: true,
  },
  plain: { ...TRANSFER, schedules: { short: () => PLAIN }, sources: "refused", fillsBatches: false },
  sequential: { ...TRANSFER, sourceOrder: "first" },
  joint: TRANSFER,
  modular: {
    ...TRANSFER,
    head: "modular",
    schedules: { short: () => SHORT, paper: modularPaper },
    // MTD mixes the two domains' words, so every micro-batch needs some of each.
    sourceOrder: "interleaved",
  },
};

export function recipeOf({ recipe = "default" }: Partial<Pick<Settings, "recipe">>): Recipe {
  return RECIPES[recipe];
}
