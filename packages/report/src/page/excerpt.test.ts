import { expect, test } from "vitest";
import { excerpt } from "./excerpt.js";

const spanOf = (text, words) => ({ start: text.indexOf(words), end: text.indexOf(words) + words.length });

test("gives the error's sentence alone, cut at each edge", () => {
  const text = "It rained. We saw cast iron boats there. They sank.";
  expect(excerpt({ text }, spanOf(text, "cast iron"), spanOf(text, "iron boats"))).toEqual([
    { text: "We saw ", isGold: false, isPredicted: false },
    { text: "cast ", isGold: true, isPredicted: false },
    { text: "iron", isGold: true, isPredicted: true },
    { text: " boats", isGold: false, isPredicted: true },
    { text: " there.", isGold: false, isPredicted: false },
  ]);
});

test("a document's own sentences come before Unicode's", () => {
  const text = "Mr. Tin came and left";
  const parts = excerpt(
    {
      text,
      sentences: [
        { start: 0, end: 12 },
        { start: 13, end: 21 },
      ],
    },
    spanOf(text, "Tin"),
    undefined,
  );
  expect(parts.map((part) => part.text)).toEqual(["Mr. ", "Tin", " came"]);
});

test("an endless sentence is cut short, and never within a character", () => {
  const text = `${"😀".repeat(5000)} tin ${"😀".repeat(5000)}`;
  const shown = excerpt({ text }, undefined, spanOf(text, "tin"))
    .map((part) => part.text)
    .join("");
  expect(shown).toBe(`…${"😀".repeat(79)} tin ${"😀".repeat(79)}…`);
});
