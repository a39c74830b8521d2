import { InputError } from "@nomen/core";
import { type ReproduceProgress, reproduceEurlex } from "@nomen/experiments/internal";
import type { Context } from "../context.js";
import { print, printJson } from "../output.js";
import { hereOrOnQueue, type ReproduceFlags, showProgress } from "./reproduce.js";
import { eurlexTables } from "./reproduce-eurlex-tables.js";

interface ReproduceEurlexFlags extends ReproduceFlags {
  parts?: string[];
  sets?: string[];
}

export async function reproduce(flags: ReproduceEurlexFlags, context: Context): Promise<void> {
  const { status, signal } = context;
  const { data = process.env.NOMEN_DATA, out: work = "eurlex-runs", json, queue, ...options } = flags;
  if (!data)
    throw new InputError("MISSING_DATA_SET", "name the folder that holds the sets with --data or NOMEN_DATA");
  const onProgress = (progress: ReproduceProgress): void => showProgress(progress, status);
  const results = await hereOrOnQueue(flags, context, (delegate) =>
    reproduceEurlex({ ...options, data, work, signal, onProgress, delegate }),
  );
  status.clear();
  await (json ? printJson(results) : print(eurlexTables(results)));
}
