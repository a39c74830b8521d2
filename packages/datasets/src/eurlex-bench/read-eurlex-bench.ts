import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@nomen/core";
import { type BenchEntity, readBenchEntities } from "./read-bench-entities.js";
import { type BenchDocument, readBenchMentions } from "./read-bench-mentions.js";

export const BENCH_SETS = ["cases", "acts"] as const;
export type BenchSet = (typeof BENCH_SETS)[number];

export interface EurlexBench extends Record<"train" | "dev" | "test", BenchDocument[]> {
  entities: BenchEntity[];
}

/** One of the two benchmarks in the data folder's `eurlex-bench/`. */
export async function readEurlexBench(
  dataFolder: string,
  set: BenchSet,
  signal?: AbortSignal,
): Promise<EurlexBench> {
  const locate = (part: string): string => {
    const path = `eurlex-bench/${set}-${part}.jsonl`;
    const found = [`${path}.gz`, path].map((name) => join(dataFolder, name)).find(existsSync);
    if (found) return found;
    const message = "no such file; name the folder that holds eurlex-bench with --data or NOMEN_DATA";
    throw new InputError("MISSING_DATA_SET", message, { file: join(dataFolder, `${path}.gz`) });
  };
  return {
    train: await readBenchMentions(locate("train"), signal),
    dev: await readBenchMentions(locate("dev"), signal),
    test: await readBenchMentions(locate("test"), signal),
    entities: await readBenchEntities(locate("kb"), signal),
  };
}
