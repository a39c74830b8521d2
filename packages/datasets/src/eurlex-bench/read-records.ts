import { InputError, type Place } from "@nomen/core";
import type { z } from "zod";
import { parseJsonLine } from "../parse-json-line.js";
import { readLines } from "../read-lines.js";

function parse<T>(text: string, schema: z.ZodType<T>, place: Place): T {
  const result = schema.safeParse(parseJsonLine(text, "record", place));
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
