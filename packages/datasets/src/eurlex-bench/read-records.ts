import { InputError, type Place } from "@nomen/core";
import { describeCause } from "@nomen/core/internal";
import type { z } from "zod";
import { readLines } from "../read-lines.js";

function parse<T>(text: string, schema: z.ZodType<T>, place: Place): T {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    const message = `is not valid JSON: ${describeCause(cause)}; each record is one object on one line`;
    throw new InputError("BAD_JSON", message, { ...place, cause });
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0]!;
  throw new InputError("BAD_RECORD", `${path.join(".") || "the record"}: ${message}`, place);
}

/** The checked lines of a JSON-lines file, of which there must be at least one. */
export async function* readRecords<T>(
  file: string,
  schema: z.ZodType<T>,
  signal?: AbortSignal,
): AsyncGenerator<[T, Place]> {
  let isEmpty = true;
  for await (const { text, number: line } of readLines(file, signal)) {
    if (text.trim() === "") continue;
    isEmpty = false;
    yield [parse(text.trim(), schema, { file, line }), { file, line }];
  }
  if (isEmpty) throw new InputError("BAD_RECORD", "has no records; copy the file again", { file });
}
