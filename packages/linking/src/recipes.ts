import { InputError } from "@nomen/core";
import type { LinkerSettings } from "./settings.js";

type Shape = Pick<
  LinkerSettings,
  "recipe" | "candidates" | "shortlist" | "contextWords" | "attendedWords" | "rounds" | "hidden"
>;

const PAPER = { candidates: 30, shortlist: 7, contextWords: 50, attendedWords: 25, rounds: 10, hidden: 100 };

export const SHAPES: Record<LinkerSettings["recipe"], Shape> = {
  local: { recipe: "local", ...PAPER },
  global: { recipe: "global", ...PAPER },
  // Where priors are flat, the first 30 candidates often lack the right one.
  default: { recipe: "default", ...PAPER, candidates: 100, hidden: 32 },
};

/** A small training set gets more epochs, so that it too has about this many steps. */
const LEAST_STEPS = 3000;

function scheduleOf({ recipe, schedule }: Partial<LinkerSettings>, documents: number) {
  if (schedule === "paper")
    return { epochs: 400, patience: 50, learningRate: 1e-4, outputLearningRate: 1e-4 };
  const epochs = Math.min(40, Math.max(8, Math.ceil(LEAST_STEPS / documents)));
  const patience = Math.ceil(epochs / 2);
  return recipe === "default"
    ? { epochs, patience, learningRate: 3e-3, outputLearningRate: 3e-3 }
    : { epochs, patience, learningRate: recipe === "local" ? 3e-2 : 1e-2, outputLearningRate: 1e-3 };
}

/** `source` is the linker that training continues from, whose shape is kept. */
export function resolveSettings(
  input: Partial<LinkerSettings>,
  documents: number,
  source?: LinkerSettings,
): LinkerSettings {
  const given: Partial<LinkerSettings> = Object.fromEntries(
    Object.entries(input).filter(([, value]) => value !== undefined),
  );
  const recipe = given.recipe ?? source?.recipe ?? "default";
  const { candidates, shortlist, contextWords, attendedWords, rounds, hidden } = source ?? SHAPES[recipe];
  const settings: LinkerSettings = {
    recipe,
    schedule: "short",
    tune: "all",
    ...scheduleOf({ ...given, recipe }, documents),
    ...{ candidates, shortlist, contextWords, attendedWords, rounds, hidden },
    seed: 0,
    ...given,
  };

  if (settings.schedule === "paper" && recipe === "default") {
    throw new InputError("BAD_SETTING", "the paper schedule is for the local and global recipes; choose one");
  }
  if (settings.tune === "output" && !source) {
    throw new InputError("BAD_SETTING", "tuning only the output needs a linker to continue from (--from)");
  }
  for (const name of ["recipe", "hidden"] as const) {
    if (!source || source[name] === settings[name]) continue;
    const message = `${name} is ${settings[name]}, but the linker to continue from has ${source[name]}; leave it out`;
    throw new InputError("BAD_SETTING", message);
  }
  return settings;
}
