import { InputError, type Place } from "@nomen/core";
import { z } from "zod";
import type { Entity } from "./knowledge-base.js";

const text = z.string("must be text");
const name = text.regex(/\S/, "must not be empty").regex(/^[^\0]*$/, "must not hold a NUL character");
const amount = z.number("must be a number from 0").min(0, "must be a number from 0");
const listOf = <Item extends z.ZodType>(item: Item) => z.array(item, "must be a list").optional();

const ENTITY = z.object(
  {
    id: z.string({ error: ({ input }) => (input === undefined ? "is missing" : "must be text") }).pipe(name),
    title: text.optional(),
    type: text.optional(),
    text: text.optional(),
    aliases: listOf(
      z.union([text, z.object({ name: text, count: amount })], "must be a name or {name, count}"),
    ),
    links: listOf(name),
    popularity: amount.optional(),
    contexts: listOf(text),
    vector: z
      .custom<ArrayLike<number>>(
        (value) => (Array.isArray(value) || ArrayBuffer.isView(value)) && (value as number[]).length > 0,
        "must be a list of numbers",
      )
      .optional(),
  },
  "must be an object with an id",
);

/** Where an entity came from: a line of a file, or its place among those that a program gave. */
export type Origin = Place | number;

const places = new WeakMap<object, Place>();

/** Lets a fault that only the builder can see, such as a duplicate id, name its line. */
export function setPlace(entity: Entity, place: Place): void {
  places.set(entity, place);
}

export function placeOf(entity: Entity): Place | undefined {
  return places.get(entity);
}

export function entityError(code: string, message: string, origin: Origin): InputError {
  return typeof origin === "number"
    ? new InputError(code, `entity ${origin}: ${message}`)
    : new InputError(code, message, origin);
}

export function checkEntity(value: unknown, origin: Origin): asserts value is Entity {
  const issue = ENTITY.safeParse(value).error?.issues[0];
  if (!issue) return;
  throw entityError("BAD_ENTITY", `${z.core.toDotPath(issue.path) || "an entity"} ${issue.message}`, origin);
}
