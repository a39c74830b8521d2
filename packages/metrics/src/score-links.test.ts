import type { Document, Mention } from "@nomen/core";
import { expect, test } from "vitest";
import { scoreLinks } from "./index.js";

const text = "abcdefgh";
const at = (start: number, id?: string | null, more: Partial<Mention> = {}): Mention => ({
  start,
  end: start + 1,
  text: text[start]!,
  type: "",
  ...(id !== undefined && { link: { id } }),
  ...more,
});
const documentOf = (...entities: Mention[]): Document[] => [{ text, entities }];

test("a worked example", () => {
  const gold = documentOf(at(0, "A"), at(1, "B"), at(2, "C"), at(3, "D"), at(4, null), at(5, null), at(6));
  const predicted = documentOf(
    at(0, "A", { type: "any" }),
    at(1, "wrong", { candidates: [{ id: "B", prior: 0.1 }] }),
    at(2, null, { link: { id: null, candidates: [{ id: "C", prior: 1, score: 0.2 }] } }),
    at(4, "has no entry"),
    at(5, null),
    at(6, "unlabelled"),
    at(7, "no mention"),
  );
  expect(scoreLinks(gold, predicted)).toEqual({
    accuracy: 1 / 4,
    precision: 1 / 2,
    recall: 1 / 4,
    f1: 1 / 3,
    gold: 4,
    predicted: 2,
    correct: 1,
    candidateRecall: 3 / 4,
    noEntry: { gold: 2, linked: 1 },
    strongMatch: { precision: 1 / 4, recall: 1 / 4, f1: 1 / 4, gold: 4, predicted: 4, correct: 1 },
  });
});

test("the right id on a longer span is a miss and a false link", () => {
  const { strongMatch, predicted } = scoreLinks(documentOf(at(0, "A")), documentOf(at(0, "A", { end: 2 })));
  expect(strongMatch).toMatchObject({ gold: 1, predicted: 1, correct: 0 });
  expect(predicted).toBe(0);
});

test("a repeated gold counts once, and a repeated prediction is right once", () => {
  const twice = documentOf(at(0, "A"), at(0, "A"));
  expect(scoreLinks(twice, twice).strongMatch).toMatchObject({ gold: 1, predicted: 2, correct: 1 });
});

test("nothing to score gives zeros", () => {
  expect(scoreLinks([{ text }], [{ text }])).toMatchObject({ accuracy: 0, f1: 0, candidateRecall: 0 });
});

test("refuses predictions on another text", () => {
  expect(() => scoreLinks([{ text }], [{ text: "other" }])).toThrow(
    expect.objectContaining({ code: "TEXT_MISMATCH" }),
  );
});
