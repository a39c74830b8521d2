import { createRandom } from "@nomen/core";
import { expect, test } from "vitest";
import { createMentionSwapper } from "./mention-swapper.js";

const sentence = {
  words: ["Oslo", "loves", "Ada"],
  entities: [
    { start: 0, end: 1, type: "city" },
    { start: 2, end: 3, type: "person" },
  ],
};
const swap = createMentionSwapper([
  sentence,
  { words: ["New", "York"], entities: [{ start: 0, end: 2, type: "city" }] },
]);

test("a mention becomes another of its type, a lone one stays, and the ranges follow", () => {
  expect(swap(sentence, 1, createRandom(1))).toEqual({
    words: ["New", "York", "loves", "Ada"],
    entities: [
      { start: 0, end: 2, type: "city" },
      { start: 3, end: 4, type: "person" },
    ],
  });
});

test("mentions are swapped with the given probability", () => {
  const random = createRandom(1);
  expect(swap(sentence, 0, random)).toEqual(sentence);
  const draws = Array.from({ length: 2000 }, () => swap(sentence, 0.3, random).words[0]);
  expect(draws.filter((word) => word === "New").length / draws.length).toBeCloseTo(0.3, 1);
});
