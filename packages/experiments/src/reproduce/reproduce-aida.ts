import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@nomen/core";
import { readJsonFile, writeJsonFile } from "@nomen/core/internal";
import type { EmbedOptions, LinkerTrainingProgress } from "@nomen/linking";
import { AIDA_SETS, type AidaData, openAidaData, WNED_SETS } from "./aida-data.js";
import { type Accuracies, type RunOptions, SYSTEMS } from "./aida-run.js";

export type ReproduceProgress =
  | LinkerTrainingProgress
  | Parameters<NonNullable<EmbedOptions["onProgress"]>>[0]
  | { kind: "run"; name: string; isKept: boolean };

export interface ReproduceAidaOptions extends Omit<RunOptions, "onProgress"> {
  /** The folder that holds `aida-conll`, `aida-candidates`, `wned`, `wned-candidates` and `entity-descriptions`. */
  data: string;
  /** Where knowledge bases and finished runs are kept. A run that is there is not made again. */
  work: string;
  /** The default is 3. */
  seeds?: number;
  /** The default is all. */
  systems?: readonly string[];
  onProgress?: (progress: ReproduceProgress) => void;
}

export interface Run {
  seed: number;
  accuracy: Accuracies;
  /** Training and scoring. */
  seconds: number;
}

export interface AidaRow {
  system: string;
  /** The mean over the runs. */
  accuracy: Accuracies;
  runs: Run[];
}

const SETS = [...AIDA_SETS, ...WNED_SETS];

async function readRun(file: string): Promise<Run> {
  const run = Object(await readJsonFile(file));
  if (SETS.every((set) => typeof run.accuracy?.[set] === "number")) return run;
  throw new InputError("BAD_RECORD", "is not the result of a run; delete it", { file });
}

function meanOf(runs: readonly Run[]): Accuracies {
  const means = SETS.map((set) => [
    set,
    runs.reduce((sum, { accuracy }) => sum + accuracy[set], 0) / runs.length,
  ]);
  return Object.fromEntries(means);
}

/** Trains on AIDA-train's pooled lists, stops on AIDA-A, and gives in-KB accuracy on each set. */
export async function reproduceAida(options: ReproduceAidaOptions): Promise<AidaRow[]> {
  const { data: dataFolder, work, seeds = 3, systems = Object.keys(SYSTEMS), ...shared } = options;
  const unknown = systems.find((system) => !Object.hasOwn(SYSTEMS, system));
  if (unknown !== undefined) {
    throw new InputError(
      "BAD_OPTION",
      `unknown system "${unknown}"; choose from ${Object.keys(SYSTEMS).join(", ")}`,
    );
  }

  let data: AidaData | undefined;
  async function runOnce(system: string, seed: number): Promise<Run> {
    const name = SYSTEMS[system]!.isRepeated ? `${system}-${seed}` : system;
    const [folder, file] = [join(work, name), join(work, name, "run.json")];
    const isKept = existsSync(file);
    if (!isKept) data ??= await openAidaData(dataFolder, work, shared);
    shared.onProgress?.({ kind: "run", name, isKept });
    if (isKept) return readRun(file);
    const started = performance.now();
    const accuracy = await SYSTEMS[system]!.run(data!, folder, seed, shared);
    const run = { seed, accuracy, seconds: (performance.now() - started) / 1000 };
    await mkdir(folder, { recursive: true });
    await writeJsonFile(file, run);
    return run;
  }

  try {
    const rows: AidaRow[] = [];
    for (const system of systems) {
      const runs: Run[] = [];
      for (let seed = 0; seed < (SYSTEMS[system]!.isRepeated ? seeds : 1); seed++)
        runs.push(await runOnce(system, seed));
      rows.push({ system, accuracy: meanOf(runs), runs });
    }
    return rows;
  } finally {
    data?.close();
  }
}
