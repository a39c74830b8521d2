import { createHash } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@nomen/core";
import { writeDocuments } from "@nomen/datasets";
import type { TrainingProgress } from "@nomen/recognition";
import { resolveSettings } from "@nomen/recognition/internal";
import type { Delegate } from "../delegate.js";
import { keepRun } from "../keep-run.js";
import type { RunProgress } from "../workspace.js";
import { type MadeMoclRun, type MakeOptions, type MoclMeasures, makeMoclRun } from "./make-mocl-run.js";
import type { MoclRun } from "./plan-mocl.js";

const VERSION = 1;
const PREDICTIONS = "predictions.jsonl";
const FIGURES = ["f1", "wrongTypeShare", "seconds", "cpuSeconds"] as const;

export interface KeepOptions extends MakeOptions {
  delegate?: Delegate;
  onProgress?: (progress: TrainingProgress | RunProgress) => void;
}

/** A run's `run.json`. */
export interface MoclResult extends MoclMeasures {
  version: number;
  /** Of its folder. */
  name: string;
  run: MoclRun;
  /** What the recipe stood for when the run was made: see `spellOutRecipe`. */
  recipe: Record<string, unknown>;
}

/** The same run has the same name in every table that it is part of, so it is made once. */
export function nameMoclRun({ label, ...run }: MoclRun): string {
  return `${label}-${createHash("sha256")
    .update(JSON.stringify(flatten(run)))
    .digest("hex")
    .slice(0, 8)}`;
}

/** The result that `work` holds for a run, which is made first if need be. */
export async function keepMoclRun(
  run: MoclRun,
  work: string,
  { delegate, ...options }: KeepOptions,
): Promise<MoclResult> {
  const name = nameMoclRun(run);
  const recipe = spellOutRecipe(run);
  const result = await keepRun<MoclResult>(
    { work, options },
    {
      name,
      needs: [PREDICTIONS],
      fits: (kept) =>
        kept.version === VERSION &&
        kept.name === name &&
        FIGURES.every((key) => typeof kept[key] === "number"),
      async make() {
        const { measures, predictions } = delegate
          ? await delegate<MadeMoclRun>(name, { experiment: "mocl", run })
          : await makeMoclRun(run, options);
        await mkdir(join(work, name), { recursive: true });
        await writeDocuments(join(work, name, PREDICTIONS), predictions);
        return { version: VERSION, name, run, ...measures, recipe };
      },
    },
  );

  for (const [setting, was] of Object.entries(Object(result.recipe))) {
    if (!(setting in recipe) || recipe[setting] === was) continue;
    const message = `was run when the recipe's ${setting} was ${was}, and now it is ${recipe[setting]}; delete it, or give another --out`;
    throw new InputError("BAD_RECORD", message, { file: join(work, name, "run.json") });
  }
  return result;
}

/** A release may retune a recipe. Its settings for one fixed case show that, with no data or encoder loaded. */
function spellOutRecipe({ settings }: MoclRun): Record<string, unknown> {
  return flatten(resolveSettings(settings, { sentences: 100, sourceSentences: 3000, encoderLayers: 24 }));
}

/** The defined values by their dotted paths, sorted. */
function flatten(value: object): Record<string, unknown> {
  const entries = Object.entries(value).flatMap(([key, inner]): [string, unknown][] => {
    if (typeof inner !== "object" || inner === null) return inner === undefined ? [] : [[key, inner]];
    return Object.entries(flatten(inner)).map(([path, leaf]) => [`${key}.${path}`, leaf]);
  });
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}
