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
const sentences = [sentence, { words: ["New", "York"], entities: [{ start: 0, end: 2, type: "city" }] }];
const swap = (options, random = createRandom(1)) =>
  createMentionSwapper(sentences, { mentionSwap: 0, nameSwap: 0, ...options })(sentence, random);

test("a mention becomes another of its type, a lone one stays, and the ranges follow", () => {
  expect(swap({ mentionSwap: 1 })).toEqual({
    words: ["New", "York", "loves", "Ada"],
    entities: [
      { start: 0, end: 2, type: "city" },
      { start: 3, end: 4, type: "person" },
    ],
  });
});

test("a mention becomes its type's name, or the caller's name for it", () => {
  expect(swap({ nameSwap: 1, typeNames: { city: " large  town " } })).toEqual({
    words: ["large", "town", "loves", "person"],
    entities: [
      { start: 0, end: 2, type: "city" },
      { start: 3, end: 4, type: "person" },
    ],
  });
});

test("mentions are swapped in the given shares", () => {
  const random = createRandom(1);
  expect(swap({}, random)).toEqual(sentence);
  const draws = Array.from(
    { length: 2000 },
    () => swap({ mentionSwap: 0.3, nameSwap: 0.15 }, random).words[0],
  );
  const shareOf = (first) => draws.filter((word) => word === first).length / draws.length;
  expect(shareOf("New")).toBeCloseTo(0.3, 1);
  expect(shareOf("city")).toBeCloseTo(0.15, 1);
});
