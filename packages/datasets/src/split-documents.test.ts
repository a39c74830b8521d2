import fc from "fast-check";
import { expect, test } from "vitest";
import { marked } from "../test/corpus.js";
import { splitDocuments } from "./index.js";

const hundred = Array.from({ length: 100 }, (_, index) => marked(`text ${index}`));

test("the shares set the sizes, and the seed the documents", () => {
  const splits = splitDocuments(hundred, { test: 0.25, seed: 3 });
  expect(Object.values(splits).map(({ length }) => length)).toEqual([65, 10, 25]);
  expect(splitDocuments(hundred, { test: 0.25, seed: 3 })).toEqual(splits);
  expect(splitDocuments(hundred, { test: 0.25, seed: 4 }).test).not.toEqual(splits.test);
  expect(splitDocuments(hundred, { test: 0.25, seed: 3, dev: 0 })).toMatchObject({
    dev: [],
    test: splits.test,
  });
});

test("each document is in one set, with its copies, and training has every type", () => {
  const source = fc
    .tuple(fc.nat(30), fc.constantFrom(..."AAAABC"))
    .map(([word, type]) => `[w${word}|${type}]`);
  const property = fc.property(
    fc.array(source, { minLength: 20, maxLength: 40 }),
    fc.nat(),
    (sources, seed) => {
      const documents = [...sources.map((one) => marked(one)), ...hundred.slice(0, 3)];
      const splits = Object.values(splitDocuments(documents, { seed, dev: 0.3, test: 0.3 }));
      const texts = splits.flatMap((split) => [...new Set(split.map(({ text }) => text))]);
      const typesOf = (some: typeof documents) =>
        new Set(some.flatMap(({ entities }) => entities!.map(({ type }) => type)));
      expect(splits.flat().sort((a, b) => documents.indexOf(a) - documents.indexOf(b))).toEqual(documents);
      expect(new Set(texts).size).toBe(texts.length);
      expect(typesOf(splits[0]!)).toEqual(typesOf(documents));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("refuses too few documents, and shares that leave nothing to train on", () => {
  expect(() => splitDocuments(hundred.slice(0, 2))).toThrow("too few");
  expect(() => splitDocuments(hundred, { dev: 0.5, test: 0.5 })).toThrow("less than 1");
});
