import { createRandom, type LabelledSentence } from "@nomen/core";
import { expect, test } from "vitest";
import { createKeyGenerator, type KeyOptions } from "./key-generator.js";

/** Reads "in New_York/city". */
function parse(marked: string): LabelledSentence {
  const words: string[] = [];
  const entities = marked.split(" ").flatMap((item) => {
    const [mention, type] = item.split("/");
    const start = words.length;
    words.push(...mention!.split("_"));
    return type ? [{ start, end: words.length, type }] : [];
  });
  return { words, entities };
}

const fillers = ({ words, entities }: LabelledSentence): string[] =>
  entities.map(({ start, end, type }) => `${words.slice(start, end).join("_")}/${type}`);

/** What replaces the first sentence's entities over many draws. */
function drawAll(corpus: string[], options?: KeyOptions) {
  const sentences = corpus.map(parse);
  const [generator, random] = [createKeyGenerator(sentences, options), createRandom(1)];
  const draws = Array.from({ length: 500 }, () => generator.generate(sentences[0]!, random)!);
  const negatives = draws.flatMap((keys) => keys.negatives.flatMap(fillers));
  return {
    positives: [...new Set(draws.flatMap((keys) => fillers(keys.positive)))].sort(),
    negatives: [...new Set(negatives)].sort(),
    negativeShare: (filler: string) =>
      negatives.filter((other) => other === filler).length / negatives.length,
  };
}

const CORPUS = ["in Oslo/LOC", "New_York/LOC heard Ada/musicalartist"];

test.each([
  ["entity", ["New_York/LOC"], ["Ada/musicalartist"]],
  ["label", ["location/LOC"], ["musical_artist/musicalartist"]],
  ["both", ["New_York/LOC", "location/LOC"], ["Ada/musicalartist", "musical_artist/musicalartist"]],
] as const)("the %s bridge", (bridge, positives, negatives) => {
  expect(drawAll(CORPUS, { bridge })).toMatchObject({ positives, negatives });
});

test("every entity is replaced, the other words stay, and the ranges follow", () => {
  const sentences = CORPUS.map(parse);
  const generator = createKeyGenerator(sentences, {
    bridge: "label",
    negatives: 3,
    typeNames: { LOC: "place" },
  });
  expect(generator.generate(sentences[1]!, createRandom(1))).toEqual({
    positive: parse("place/LOC heard musical_artist/musicalartist"),
    negatives: new Array(3).fill(parse("musical_artist/musicalartist heard place/LOC")),
  });
  expect(generator.generate(parse("no names here"), createRandom(1))).toBeUndefined();
});

test("the type is drawn first, and the coin is fair", () => {
  const { negativeShare } = drawAll(["Oslo/city", "Ada/person A/song B/song C/song D/song"]);
  expect(negativeShare("Ada/person")).toBeCloseTo(0.25, 1);
  expect(negativeShare("song/song")).toBeCloseTo(0.25, 1);
});

test("the seed decides the keys", () => {
  const sentences = CORPUS.map(parse);
  const draw = (seed: number) =>
    createKeyGenerator(sentences, { negatives: 9 }).generate(sentences[1]!, createRandom(seed));
  expect(draw(1)).toEqual(draw(1));
  expect(draw(1)).not.toEqual(draw(2));
});

test("a type with one mention gets its name, or keeps the mention under the entity bridge", () => {
  expect(drawAll(["Oslo/city", "Ada/person"]).positives).toEqual(["city/city"]);
  expect(drawAll(["Oslo/city", "Ada/person"], { bridge: "entity" }).positives).toEqual(["Oslo/city"]);
});

test("a domain with one type gets ordinary words and 'nothing' as negatives", () => {
  expect(drawAll(["in Oslo/city ."]).negatives).toEqual(["in/O", "nothing/O"]);
  expect(drawAll(["Oslo/city"], { bridge: "entity" }).negatives).toEqual(["nothing/O"]);
});

test("a negative is never a mention or a name of the entity's own type", () => {
  const corpus = ["Ada/PER", "Jordan/PER Bo/person Jordan/country Peru/country"];
  expect(drawAll(corpus).negatives).toEqual(["Peru/country", "country/country"]);
});

test("types may be named like an object's properties", () => {
  expect(drawAll(["A/constructor", "B/constructor C/__proto__"])).toMatchObject({
    positives: ["B/constructor", "constructor/constructor"],
    negatives: ["C/__proto__", "proto/__proto__"],
  });
});

test.each([
  [{ bridge: "span" }, /entity, label, both/],
  [{ negatives: 0 }, /negatives is 0/],
  [{ negatives: 1.5 }, /whole number/],
  [{ typeNames: { LOC: " " } }, /no words for "LOC"/],
  [{ negative: 2 }, /"negative" is not an option/],
])("%j is refused", (options, message) => {
  expect(() => createKeyGenerator([], options as KeyOptions)).toThrow(message);
});
