import { z } from "zod";
import type { GivenSpan } from "../place-spans.js";
import { chance, fields, isObject, lowerKeys, offset, string, typeName } from "../record-schema.js";

function toObject(value: unknown): unknown {
  if (Array.isArray(value)) return { start: value[0], end: value[1], label: value[2] };
  const span = lowerKeys(value);
  return isObject(span) && "start_offset" in span
    ? { ...span, start: span.start_offset, end: span.end_offset }
    : span;
}

/** A span as spaCy, Prodigy and doccano write it: `[start, end, label]`, or an object with those fields. */
export const labelledSpan: z.ZodType<GivenSpan & { answer?: unknown }> = z
  .preprocess(
    toObject,
    fields(
      {
        start: offset,
        end: offset,
        label: typeName,
        text: string.nullish(),
        // Some tools score on other scales.
        score: chance.optional().catch(undefined),
        answer: z.unknown().optional(),
      },
      "[start, end, label], or an object with those fields",
    ),
  )
  .transform(({ label, score, ...span }) => ({ ...span, type: label, confidence: score }));

/** Whether a field is a list whose first item is a triple, or an object with `key`. */
export function startsWithSpan(list: unknown, key: string): boolean {
  const first: unknown = Array.isArray(list) ? lowerKeys(list[0]) : undefined;
  return Array.isArray(first) ? first.length >= 3 : isObject(first) && key in first;
}

export function isEmptyList(value: unknown): boolean {
  return Array.isArray(value) && value.length === 0;
}
