import { createRandom } from "@nomen/core";

function vectors(count, width, seed, scale = 1) {
  const random = createRandom(seed);
  return Array.from({ length: count }, () =>
    Float32Array.from({ length: width }, () => scale * random.normal()),
  );
}

/** Lists of distinct indexes below `count`, which overlap one another. */
function draw(lengths, count) {
  const random = createRandom("lists");
  const all = Array.from({ length: count }, (_, index) => index);
  return lengths.map((length) => Int32Array.from(random.shuffled(all).slice(0, length)));
}

export function candidateLists(lengths, count) {
  return { lengths, rows: Int32Array.from(draw(lengths, count).flatMap((list) => [...list])) };
}

const attention = (lengths, contextLengths, width, keep) => (device, make) => {
  const scale = width ** -0.25;
  const lists = { ...candidateLists(lengths, 12), entities: vectors(12, width, "entities", scale) };
  const context = { words: vectors(50, width, "words", scale), contexts: draw(contextLengths, 50) };
  const layer = { relevance: make(width), match: make(width), keep };
  return () => device.attendToContext(lists, context, layer);
};

const pairs = (count, width) => (device, make) => {
  const diagonal = make(width);
  return () => device.pairScores(vectors(count, width, "entities"), diagonal, 0.3);
};

const beliefs = (lengths, entities, rounds) => (device, make) => {
  const lists = candidateLists(lengths, entities);
  const [unary, table] = [make(lists.rows.length, 1), make(entities, entities)];
  return () => device.propagateBeliefs(device.watch(unary), device.watch(table), lists, rounds);
};

export const LINKING_CASES = {
  "attendToContext, with long, short and empty contexts": attention([3, 1, 5, 2], [9, 6, 2, 0], 7, 4),
  pairScores: pairs(5, 7),
  propagateBeliefs: beliefs([3, 1, 5, 2], 6, 4),
};

export const LARGER_LINKING_CASES = {
  "attendToContext, on wide vectors": attention([7, 7, 2, 9, 1], [50, 26, 25, 40, 3], 70, 25),
  "attendToContext, with one candidate and one word": attention([1], [1], 4, 25),
  "attendToContext, with no word at all": attention([2, 3], [0, 0], 4, 25),
  "pairScores, over several bands": pairs(21, 30),
  "propagateBeliefs, for ten rounds": beliefs([7, 4, 8, 1, 9, 2, 7], 25, 10),
  "propagateBeliefs, on one mention": beliefs([5], 5, 2),
  "propagateBeliefs, on lists of one": beliefs([1, 1], 3, 2),
};
