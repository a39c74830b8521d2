import { join } from "node:path";
import { InputError } from "@nomen/core";
import type { SettingsInput } from "@nomen/recognition";
import { choose } from "../choose.js";
import { type Contrast, DOMAINS, type Domain, publishedContrast, publishedF1 } from "./published.js";

const PAPER_SYSTEMS = ["sequential", "joint", "joint-mocl", "modular", "modular-mocl"] as const;
const PRESETS = ["fast", "default", "best"] as const;
type System = (typeof PAPER_SYSTEMS | typeof PRESETS)[number];

/** Null leaves MoCL out. */
const SWEEPS = {
  negatives: [null, ...[1, 2, 3, 9, 18].map((negatives) => ({ negatives }))],
  bridges: (["entity", "label", "both"] as const).map((bridge) => ({ bridge })),
  gamma: [0.1, 0.3, 0.5, 0.7, 1].map((weight) => ({ weight })),
} satisfies Record<string, (Partial<Contrast> | null)[]>;

const PARTS = ["main", "negatives", "bridges", "gamma"] as const;
export type Part = (typeof PARTS)[number];

export interface MoclChoices {
  /** The default is `main`. */
  parts?: readonly string[];
  /** The default is all five. */
  domains?: readonly string[];
  /** The default is the paper's five, of which the sweeps take `modular-mocl`. */
  systems?: readonly string[];
  /** The default is 3. */
  seeds?: number;
  schedule?: "short" | "paper";
  /** The set that is scored. The default is `test`. */
  split?: "dev" | "test";
  /** A folder that holds an encoder folder for each domain, named after it. */
  adapted?: string;
  encoder?: string;
  epochs?: number;
}

/** All that another machine needs to make a run, as plain JSON. Sets go by the names that the readers take. */
export interface MoclRun {
  /** For people: runs are told apart by the other fields. */
  label: string;
  train: string;
  source?: string;
  /** The set that training stops by. */
  dev?: string;
  scored: string;
  settings: SettingsInput;
}

/** A run, and where its scores go in the tables. */
export interface PlannedRun {
  part: Part;
  system: string;
  /** In a sweep, the value that the row has. */
  variant?: string;
  domain: Domain;
  /** The paper's test F1. */
  published?: number;
  run: MoclRun;
}

/** A seed's runs come before the next seed's, so a table that is cut short has as many cells as can be. */
export function planMocl(choices: MoclChoices): PlannedRun[] {
  const { seeds = 3, adapted, encoder } = choices;
  if (adapted !== undefined && encoder !== undefined)
    throw new InputError("BAD_SETTING", "give one encoder or a folder of adapted ones, not both");
  const domains = choose("domain", DOMAINS, choices.domains);
  const rows = choose("part", PARTS, choices.parts ?? ["main"]).flatMap((part) => rowsOf(part, choices));
  if (choices.schedule === "paper" && rows.every(({ system }) => PRESETS.some((name) => name === system)))
    throw new InputError("BAD_SETTING", "the paper schedule is for the paper's systems, and none is chosen");
  return Array.from({ length: seeds }, (_, seed) =>
    domains.flatMap((domain) => rows.map((row) => planRun(row, domain, seed, choices))),
  ).flat();
}

interface Row {
  part: Part;
  system: System;
  change?: Partial<Contrast> | null;
}

function rowsOf(part: Part, { systems: names }: MoclChoices): Row[] {
  const usual = part === "main" ? PAPER_SYSTEMS : ["modular-mocl"];
  const systems = choose("system", [...PAPER_SYSTEMS, ...PRESETS], names ?? usual);
  if (part === "main") return systems.map((system) => ({ part, system }));
  const swept = systems.filter((system) => system.endsWith("-mocl"));
  if (swept.length === 0)
    throw new InputError("BAD_SETTING", `the ${part} sweep needs the system joint-mocl or modular-mocl`);
  return swept.flatMap((system) => SWEEPS[part].map((change) => ({ part, system, change })));
}

function planRun(
  { part, system, change }: Row,
  domain: Domain,
  seed: number,
  choices: MoclChoices,
): PlannedRun {
  const { schedule = "short", split = "test", adapted, epochs } = choices;
  const isAdapted = adapted !== undefined;
  const train = `crossner:${domain}`;
  const sets = { train, scored: `${train}:${split}` };
  const shared = { seed, epochs, encoder: isAdapted ? join(adapted, domain) : choices.encoder };

  const preset = PRESETS.find((name) => name === system);
  if (preset) {
    const run = { label: `${domain}-${preset}-${seed}`, ...sets, settings: { preset, ...shared } };
    return { part, system, domain, run };
  }

  const recipe = system.replace("-mocl", "") as SettingsInput["recipe"] & string;
  const mocl =
    system !== recipe && change !== null ? { ...publishedContrast(domain, isAdapted), ...change } : undefined;
  const trained = mocl ? system : recipe;
  return {
    part,
    system,
    variant: change === undefined ? undefined : String(change === null ? 0 : Object.values(change)[0]),
    domain,
    published: split === "test" ? publishedF1(trained, domain, isAdapted, mocl) : undefined,
    run: {
      label: `${domain}-${trained}-${seed}`,
      ...sets,
      source: "twitter",
      dev: schedule === "paper" ? `${train}:dev` : undefined,
      settings: { recipe, schedule, mocl: mocl ?? false, ...shared },
    },
  };
}
