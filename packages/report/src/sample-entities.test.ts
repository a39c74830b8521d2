import { expect, test } from "vitest";
import { corpus } from "../../recognition/test/corpus.js";
import { sampleEntities } from "./sample-entities.js";

test("draws 1,000 entities in whole documents, from all over the data", () => {
  const sample = sampleEntities(corpus(2000), 0);
  const documents = new Set(sample.map(({ document }) => document));
  expect([sample.length, documents.size]).toEqual([1000, 500]);
  expect(Math.max(...documents) - Math.min(...documents)).toBeGreaterThan(1900);
});
