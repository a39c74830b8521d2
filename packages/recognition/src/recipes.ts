import { InputError } from "@nomen/core";
import { PASS_PIECES } from "./pieces.js";
import { fitPreset, PRESETS } from "./presets.js";
import type { MoclSettings, Settings, SettingsInput } from "./settings.js";

/** What a recipe may fit itself to. */
export interface Situation {
  sentences: number;
  sourceSentences?: number;
  encoderLayers: number;
}

type Recipe = Omit<
  Settings,
  "recipe" | "preset" | "schedule" | "encoder" | "layers" | "mocl" | "typeNames" | "seed"
>;

/** The MoCL paper's base models, which learn from a source. */
export const PAPER_RECIPES: readonly SettingsInput["recipe"][] = ["sequential", "joint", "modular"];

/** A stock PyTorch token classifier, setting for setting: see `packages/experiments/peer/ner_peer.py`. */
const PLAIN: Recipe = {
  epochs: 15,
  batchSize: 8,
  learningRate: 1e-4,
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
  tiedHead: false,
  patience: null,
  entityPenalty: 0,
  confidenceTemperature: 1,
};

const SHORT: Recipe = { ...PLAIN, epochs: 16, headLearningRate: 1e-3 };

/** CrossNER's own training: plain Adam until the dev score stalls. */
const CROSSNER_PAPER: Recipe = {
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
function modularPaper({ sentences, sourceSentences }: Situation): Recipe {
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

function recipeOf(
  { recipe = "default", preset = "default", schedule }: SettingsInput,
  situation: Situation,
): Recipe & { layers?: number } {
  if (recipe === "default") return { ...PLAIN, ...fitPreset(preset, situation) };
  if (recipe === "plain") return PLAIN;
  if (schedule !== "paper") return SHORT;
  return recipe === "modular" ? modularPaper(situation) : CROSSNER_PAPER;
}

const MOCL: MoclSettings = {
  bridge: "both",
  negatives: 2,
  weight: 1,
  temperature: 0.07,
  // The paper's 0.999 would leave the keys encoder nearly unmoved by a few hundred steps.
  momentum: 0.99,
  divideByLength: true,
};

export function chooseEncoder({ encoder, recipe = "default", preset = "default" }: SettingsInput): string {
  return encoder ?? (recipe === "default" ? PRESETS[preset].encoder : "google-bert/bert-base-cased");
}

export function readsTypeNames({ mocl, recipe, preset = "default", nameSwap }: SettingsInput): boolean {
  return Boolean(mocl || recipe === "modular" || (nameSwap ?? PRESETS[preset].nameSwap));
}

/** Refuses settings that contradict each other or the data, before anything is downloaded. */
export function checkCombination(
  input: SettingsInput,
  given: Record<"source" | "dev" | "tagger" | "keyGenerator", boolean>,
): void {
  const refuse = (message: string): never => {
    throw new InputError("BAD_SETTING", message);
  };
  const { recipe = "default", preset = "default" } = input;
  if (input.schedule === "paper" && !PAPER_RECIPES.includes(recipe)) {
    refuse("the paper schedule is for the sequential, joint and modular recipes");
  }
  if (preset !== "default" && recipe !== "default") refuse("presets are for the default recipe");
  if (recipe === "modular" && (input.freezeEmbeddings || input.frozenLayers)) {
    refuse(
      "the modular recipe can freeze nothing, since its adversarial loss needs the embeddings' gradient",
    );
  }
  if (recipe === "modular" && given.tagger)
    refuse("the modular recipe is a tagger of its own; choose another for yours");
  if (input.tiedHead && recipe === "modular") refuse("the modular recipe has no BIO head to tie");
  if (input.tiedHead && given.tagger) refuse("a tagger of your own has no head of ours to tie");
  if (given.keyGenerator && !input.mocl) refuse("a key generator is for MoCL; turn that on");
  if (input.recipe === "plain" && given.source) {
    refuse("the plain recipe takes no source; use the joint recipe or the default one");
  }
  if (input.patience && !given.dev) refuse("patience needs a dev set to score");
  if (input.schedule === "paper" && !given.dev && input.epochs === undefined) {
    refuse("the paper schedule stops by its dev score; give a dev set, or a number of epochs");
  }
}

/** What can be checked only once the encoder's depth is known. */
export function checkFrozen({ layers, frozenLayers, mocl }: Settings, encoderLayers: number): void {
  if (frozenLayers > layers && layers < encoderLayers) {
    const message = `frozenLayers is ${frozenLayers}, but only ${layers} layers are kept; lower it, or raise layers`;
    throw new InputError("BAD_SETTING", message);
  }
  if (mocl && frozenLayers === layers) {
    throw new InputError(
      "BAD_SETTING",
      "MoCL trains the encoder, and all its layers are frozen; lower frozenLayers",
    );
  }
}

export function resolveSettings(input: SettingsInput, situation: Situation): Settings {
  const { recipe = "default", preset = "default", schedule = "short", mocl = false } = input;
  const moclBase = schedule === "paper" ? { ...MOCL, momentum: 0.999 } : MOCL;
  return {
    recipe,
    preset,
    schedule,
    encoder: chooseEncoder(input),
    layers: situation.encoderLayers,
    ...recipeOf(input, { ...situation, encoderLayers: input.layers ?? situation.encoderLayers }),
    // A gradient cannot reach the embeddings through frozen layers, so each of these implies the other.
    ...(input.frozenLayers ? { freezeEmbeddings: true } : {}),
    ...(input.freezeEmbeddings === false ? { frozenLayers: 0 } : {}),
    typeNames: {},
    seed: 0,
    ...definedOnly(input),
    mocl: mocl && { ...moclBase, ...(mocl === true ? {} : definedOnly(mocl)) },
  };
}

function definedOnly<T extends object>(values: T): Partial<T> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<T>;
}
