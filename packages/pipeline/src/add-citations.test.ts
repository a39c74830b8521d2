import { expect, test } from "vitest";
import { addCitations } from "./add-citations.js";

test("citations replace the entities that they overlap, and leave the others in order", () => {
  const text = "Oslo read Commission v Spain, then Basel did.";
  const entities = ["Oslo", "Spain", "Basel"].map((name) => {
    const start = text.indexOf(name);
    return { start, end: start + name.length, text: name, type: "place" };
  });
  expect(addCitations({ text, entities }).entities.map(({ text, type }) => [text, type])).toEqual([
    ["Oslo", "place"],
    ["Commission v Spain", "case"],
    ["Basel", "place"],
  ]);
});
