import { InputError } from "@nomen/core";
import { type ReproduceProgress, reproduceEurlex } from "@nomen/experiments/internal";
import type { Context } from "../context.js";
import { print, printJson } from "../output.js";
import { type ReproduceFlags, showProgress } from "./reproduce.js";
import { eurlexTables } from "./reproduce-eurlex-tables.js";

interface ReproduceEurlexFlags extends ReproduceFlags {
  parts?: string[];
  sets?: string[];
}

export async function reproduce(flags: ReproduceEurlexFlags, { status, signal }: Context): Promise<void> {
  const { data = process.env.NOMEN_DATA, out: work = "eurlex-runs", json, ...options } = flags;
  if (!data)
    throw new InputError("MISSING_DATA_SET", "name the folder that holds the sets with --data or NOMEN_DATA");
  const onProgress = (progress: ReproduceProgress): void => showProgress(progress, status);
  const results = await reproduceEurlex({ ...options, data, work, signal, onProgress });
  status.clear();
  await (json ? printJson(results) : print(eurlexTables(results)));
}
