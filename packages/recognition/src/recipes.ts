import { InputError } from "@nomen/core";
import { PASS_PIECES } from "./pieces.js";
import type { MoclSettings, Settings, SettingsInput } from "./settings.js";

/** What a recipe may fit itself to. */
export interface Situation {
  sentences: number;
  encoderLayers: number;
}

type Recipe = Omit<Settings, "recipe" | "schedule" | "encoder" | "mocl" | "typeNames" | "seed">;

/** A stock PyTorch token classifier, setting for setting: see `packages/experiments/peer/ner_peer.py`. */
const PLAIN: Recipe = {
  epochs: 15,
  batchSize: 8,
  learningRate: 1e-4,
  headLearningRate: 1e-4,
  weightDecay: 0.01,
  warmup: 0.1,
  rateDecay: true,
  clipNorm: 1,
  frozenLayers: 0,
  freezeEmbeddings: false,
  frozenPrecision: 32,
  passPieces: PASS_PIECES,
  mentionSwap: 0,
  patience: null,
};

const JOINT_SHORT: Recipe = { ...PLAIN, epochs: 16, headLearningRate: 1e-3 };

/** CrossNER's own training: plain Adam until the dev score stalls. */
const JOINT_PAPER: Recipe = {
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

function defaultRecipe({ sentences, encoderLayers }: Situation): Recipe {
  // 15 epochs suit 100 to 200 sentences. Fewer need about as many steps, and more need no more than that.
  const epochs = Math.round(Math.min(Math.max(15 * sentences, 1500), 3000) / sentences);
  return {
    ...PLAIN,
    epochs: Math.min(Math.max(epochs, 3), 60),
    headLearningRate: 1e-3,
    // A large encoder trains its upper half, in half the memory.
    frozenLayers: Math.max(0, encoderLayers - 12),
    freezeEmbeddings: true,
    frozenPrecision: 8,
    mentionSwap: 0.3,
  };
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

export function chooseEncoder({ encoder, recipe = "default" }: SettingsInput): string {
  return encoder ?? (recipe === "default" ? "FacebookAI/roberta-base" : "google-bert/bert-base-cased");
}

/** Refuses settings that contradict each other or the data, before anything is downloaded. */
export function checkCombination(input: SettingsInput, given: { source: boolean; dev: boolean }): void {
  const refuse = (message: string): never => {
    throw new InputError("BAD_SETTING", message);
  };
  if (input.schedule === "paper" && input.recipe !== "joint")
    refuse("the paper schedule is for the joint recipe");
  if (input.recipe === "plain" && given.source) {
    refuse("the plain recipe takes no source; use the joint recipe or the default one");
  }
  if (input.patience && !given.dev) refuse("patience needs a dev set to score");
  if (input.schedule === "paper" && !given.dev && input.epochs === undefined) {
    refuse("the paper schedule stops by its dev score; give a dev set, or a number of epochs");
  }
}

export function resolveSettings(input: SettingsInput, situation: Situation): Settings {
  const { recipe = "default", schedule = "short", mocl = false } = input;
  const joint = schedule === "paper" ? JOINT_PAPER : JOINT_SHORT;
  const base = { default: defaultRecipe(situation), plain: PLAIN, joint }[recipe];
  const moclBase = schedule === "paper" ? { ...MOCL, momentum: 0.999 } : MOCL;
  return {
    recipe,
    schedule,
    encoder: chooseEncoder(input),
    ...base,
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
