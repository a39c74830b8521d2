import { InputError } from "@nomen/core";
import { z } from "zod";
import { quote } from "../quote.js";
import { readRecords } from "./read-records.js";

const entitySchema = z.object({ id: z.string().trim().min(1), text: z.string() });

/** A CELEX id, with an act's title or the opening of a decision. */
export type BenchEntity = z.infer<typeof entitySchema>;

/** A knowledge base of eurlex-bench. Names are left out, as each mention brings its candidates. */
export async function readBenchEntities(file: string, signal?: AbortSignal): Promise<BenchEntity[]> {
  const entities = new Map<string, BenchEntity>();
  for await (const [entity, place] of readRecords(file, entitySchema, signal)) {
    if (entities.has(entity.id))
      throw new InputError("BAD_RECORD", `the id ${quote(entity.id)} is listed twice; keep one`, place);
    entities.set(entity.id, entity);
  }
  return [...entities.values()];
}
