import { expect, test } from "vitest";
import { describeCause, InputError, NomenError } from "./errors.js";

test.each([
  [{}, "add a tag"],
  [{ file: "train.txt" }, "train.txt: add a tag"],
  [{ file: "train.txt", line: 41 }, "train.txt:41: add a tag"],
])("an input error at %j reads %j", (place, message) => {
  const cause = new Error("inner");
  const error = new InputError("NO_TAG", "add a tag", { ...place, cause });
  expect(error).toBeInstanceOf(NomenError);
  expect(error).toMatchObject({ name: "InputError", code: "NO_TAG", message, cause, ...place });
});

test.each([
  ["the disk is full", Object.assign(new Error("ENOSPC: write"), { code: "ENOSPC" })],
  ["inner", new Error("outer", { cause: new Error("middle", { cause: new Error("inner") }) })],
  ["ours", new NomenError("CODE", "ours", { cause: new Error("inner") })],
  ["ECONNREFUSED", Object.assign(new AggregateError([]), { code: "ECONNREFUSED" })],
  ["thrown text", "thrown text"],
])("a cause is described as %j", (description, error) => {
  expect(describeCause(error)).toBe(description);
});
