import { expect, test } from "vitest";
import { corpus, FRUIT, labelled, withoutConfidence } from "../../../test/corpus.js";
import { scratch } from "../../../test/scratch.js";
import { writeTinyEncoder } from "../../../test/tiny-encoder.js";
import { ONE_THREAD, trainTiny } from "../../../test/training.js";
import { exportRecogniser, loadRecogniser } from "../../index.js";
import { decodeLevels } from "./decode.js";
import { bioTags, tagRules } from "./tags.js";

const path = scratch();
const encoder = await writeTinyEncoder(path("tiny"));

/** The iron of cast iron is an element, a type that is only ever inside another. */
function nest({ text, entities }) {
  const withInner = (outer) =>
    outer.text === "cast iron"
      ? [outer, { start: outer.end - 4, end: outer.end, text: "iron", type: "element" }]
      : outer;
  return { text, entities: entities.flatMap(withInner) };
}
const train = corpus(48).map(nest);
const { text, entities } = nest(labelled("we carry {cast iron|metal} up the {rio negro|river}"));

test("entities that nest as a habit are learnt, saved and found, with no setting", async () => {
  const out = path();
  const { recogniser, warnings } = await trainTiny(encoder, { train, out, mentionSwap: 0.3 });
  expect(warnings).toEqual([]);
  const found = await recogniser.predict(text);
  expect(withoutConfidence(found)).toEqual(entities);
  expect(found[1].confidence).toBeLessThanOrEqual(found[0].confidence);
  expect(await (await loadRecogniser(out, ONE_THREAD)).predict(text)).toEqual(found);
  await expect(exportRecogniser({ model: out, out: path() })).rejects.toThrow(/nested entities/);

  const still = { epochs: 1, learningRate: 0, headLearningRate: 0 };
  const next = await trainTiny(undefined, { ...still, train, from: out });
  expect(withoutConfidence(await next.recogniser.predict(text))).toEqual(entities);

  const fruit = corpus(4, { names: FRUIT }).concat({ text, entities: [] });
  const kept = { ...still, train: fruit, from: out, keepTypes: true };
  expect((await trainTiny(undefined, kept)).recogniser.settings.nested).toBe(true);
  expect((await trainTiny(undefined, { ...kept, nested: false })).recogniser.settings.nested).toBe(false);
});

test.each([
  ["a stray overlap", { train: [...corpus(48), { text, entities }] }],
  ["nested: false", { train, nested: false }],
])("%s gives a flat model, and a warning", async (_, options) => {
  const { recogniser, warnings } = await trainTiny(encoder, options);
  expect(warnings[0]).toMatch(/"iron".* is left out, because it overlaps "cast iron"/);
  expect(recogniser.settings.nested).toBe(false);
  expect(withoutConfidence(await recogniser.predict(text))).toEqual([entities[0], entities[2]]);
});

test("an inner entity is kept at under even odds, and its confidence says so", () => {
  const withInnerLogit = (logit) => {
    const scores = Float32Array.of(0, 30, 0, 0, logit, -30, 0, 0, 30, 0, -30, -30);
    return decodeLevels(scores, tagRules(bioTags(["a"]), false), 2, { confidenceTemperature: 1 }).slice(1);
  };
  const confidence = expect.closeTo(1 / (1 + Math.exp(0.5)), 4);
  expect(withInnerLogit(-0.5)).toEqual([{ start: 0, end: 1, type: "a", confidence }]);
  expect(withInnerLogit(-1.5)).toEqual([]);
});
