import { createRandom } from "@nomen/core";

export const TARGET = {
  metal: ["tin", "zinc", "copper", "cast iron"],
  river: ["nile", "rhine", "volga", "rio negro"],
};
export const FRUIT = { fruit: ["plum", "fig", "quince"] };
export const BIRDS = { bird: ["wren", "heron"], tree: ["oak", "silver birch"] };

const ORDINARY = ["the", "boat", "boats", "carry", "up", "down", "and", "near", "old", "we", "saw"];

const words = [TARGET, FRUIT, BIRDS]
  .flatMap((names) => Object.entries(names).flat(2))
  .flatMap((name) => name.split(" "));

/** "boats" is left out, so that some words have two pieces. */
export const VOCABULARY = [
  ...["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", "##s"],
  ...new Set([...ORDINARY, ...words].filter((word) => word !== "boats")),
];

/** A labelled document from a text such as "we saw {cast iron|metal}". */
export function labelled(marked) {
  const entities = [];
  let removed = 0;
  const text = marked.replace(/\{(.+?)\|(.+?)\}/g, (whole, name, type, at) => {
    entities.push({ start: at - removed, end: at - removed + name.length, text: name, type });
    removed += whole.length - name.length;
    return name;
  });
  return { text, entities };
}

/** Sentences in which a word decides its own tag, so that an encoder with random weights learns them at once. */
export function corpus(count, { names = TARGET, seed = 0 } = {}) {
  const random = createRandom(seed);
  const ordinary = () => Array.from({ length: 1 + random.below(3) }, () => random.pick(ORDINARY));
  const entity = () => {
    const type = random.pick(Object.keys(names));
    return `{${random.pick(names[type])}|${type}}`;
  };
  const sentence = () => [...ordinary().slice(1), entity(), ...ordinary(), entity(), ...ordinary().slice(1)];
  return Array.from({ length: count }, () => labelled(sentence().join(" ")));
}

export function withoutConfidence(entities) {
  return entities.map(({ confidence, ...mention }) => mention);
}
