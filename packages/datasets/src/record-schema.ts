import { InputError, type Place } from "@nomen/core";
import { z } from "zod";
import { quote } from "./quote.js";

// Each schema's message is what it expects, to follow "must be" or "give".

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Field names match in any letter case: "Entities" would otherwise pass as an unknown field and be lost. */
export function lowerKeys<Value>(value: Value): Value {
  if (!isObject(value) || Object.keys(value).every((key) => key === key.toLowerCase())) return value;
  const lowered = Object.entries(value).map(([key, field]) => [key.toLowerCase(), field]);
  return { ...Object.fromEntries(lowered), ...value };
}

export function fields<Shape extends z.ZodRawShape>(shape: Shape, expected: string) {
  return z.preprocess(lowerKeys, z.object(shape, expected));
}

/** Stops at the first bad item, where `z.array` would fill the memory with an issue for each. */
export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.custom<unknown[]>(Array.isArray, "a list").transform((values, context) => {
    const items: Item[] = [];
    for (const [index, value] of values.entries()) {
      const { data, error } = item.safeParse(value);
      if (error) {
        const { path, message, input } = firstIssue(item, value);
        context.issues.push({ code: "custom", path: [index, ...path], message, input });
        return z.NEVER;
      }
      items.push(data);
    }
    return items;
  });
}

export const anyObject = z.custom<Record<string, unknown>>(isObject, "an object");
export const string = z.string("a string");
export const offset = z.preprocess(
  (value) => (typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value),
  z.int("a whole number"),
);
export const chance = z.number("a number from 0 to 1").min(0).max(1);
export const typeName = z.string("a type's name").regex(/\S/).trim();
export const documentId = z
  .union([z.string(), z.number()], "a string or a number")
  .transform(String)
  .nullish();

/** @param name - The field that `value` is, unless it is the whole record. */
export function parseWith<Value>(
  schema: z.ZodType<Value>,
  value: unknown,
  place: Place,
  name?: string,
): Value {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const { path, message, input } = firstIssue(schema, value);
  const steps = name === undefined ? path : [name, ...path];
  const field = steps.length === 0 ? "the record" : `"${z.core.toDotPath(steps)}"`;
  const problem =
    input === undefined ? `is missing; give ${message}` : `must be ${message}, not ${describe(input)}`;
  throw new InputError("BAD_RECORD", `${field} ${problem}`, place);
}

/** Parses again, since asking for inputs slows the sound records too. */
function firstIssue(schema: z.ZodType, value: unknown): z.core.$ZodIssue {
  return schema.safeParse(value, { reportInput: true }).error!.issues[0]!;
}

function describe(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "a list" : "an object";
}
