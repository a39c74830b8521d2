import { writeFileSync } from "node:fs";
import { createRandom } from "@nomen/core";
import { buildKnowledgeBase, openKnowledgeBase } from "@nomen/knowledge";
import { afterAll } from "vitest";
import { scratch } from "../../recognition/test/scratch.js";

export const TOPICS = {
  music: ["guitar", "album", "singer", "concert", "chorus", "drums"],
  space: ["orbit", "planet", "rocket", "comet", "lunar", "galaxy"],
  money: ["bank", "loan", "shares", "profit", "credit", "invest"],
};
const FILLERS = ["today", "report", "people", "week", "story", "town"];
export const NAMES = ["Mercury", "Apollo", "Nova", "Atlas"];
const WIDTH = 8;

/** Near the axis of a topic, or of none. */
function vectorNear(topic, random) {
  const axis = Object.keys(TOPICS).indexOf(topic);
  const vector = Array.from({ length: WIDTH }, (_, i) => Number(i === axis) + 0.15 * random.normal());
  return vector.map((value) => value / Math.hypot(...vector));
}

export function writeWordVectors(file, seed = 0) {
  const random = createRandom(seed);
  const rows = Object.entries({ ...TOPICS, none: FILLERS }).flatMap(([topic, words]) =>
    words.map(
      (word) =>
        `${word} ${vectorNear(topic, random)
          .map((value) => value.toFixed(4))
          .join(" ")}\n`,
    ),
  );
  writeFileSync(file, rows.join(""));
  return file;
}

/** Each name means one thing in each topic, and the prior always favours music. */
export function entitiesNamed(names, topics = Object.keys(TOPICS)) {
  return names.flatMap((name) =>
    topics.map((topic) => ({
      id: `${name}/${topic}`,
      title: `${name} (${topic})`,
      text: TOPICS[topic].join(" "),
      popularity: topic === "music" ? 3 : 2,
    })),
  );
}

/** Reads "[Mercury|id] sang": `[name]` is unlabelled, `[name|]` has no entry, and `[name|id|TYPE]` has a type. */
export function annotated(source) {
  const entities = [];
  let removed = 0;
  const text = source.replace(/\[([^\]]*)\]/g, (whole, inner, index) => {
    const [name, id, type = ""] = inner.split("|");
    const start = index - removed;
    entities.push({
      start,
      end: start + name.length,
      text: name,
      type,
      ...(id !== undefined && { link: { id: id || null } }),
    });
    removed += whole.length - name.length;
    return name;
  });
  return { text, entities };
}

/** Each is about one topic. */
export function documents(count, { seed = 0, names = NAMES } = {}) {
  const random = createRandom(`documents ${seed}`);
  return Array.from({ length: count }, () => {
    const topic = random.pick(Object.keys(TOPICS));
    const sentences = random
      .shuffled(names)
      .slice(0, 1 + random.below(3))
      .map((name) => `[${name}|${name}/${topic}] ${random.pick(FILLERS)} ${random.pick(TOPICS[topic])}.`);
    return annotated(sentences.join(" "));
  });
}

/** Call it at the top of a test file. What it opens is closed when the file is done. */
export function createWorld() {
  const path = scratch();
  const wordVectors = writeWordVectors(path("words.txt"));
  const opened = [];
  afterAll(() => {
    for (const knowledgeBase of opened) knowledgeBase.close();
  });

  /** The options that name a new knowledge base. `vectors: null` leaves it without any. */
  async function open(entities = entitiesNamed(NAMES), { vectors = wordVectors } = {}) {
    const file = path("test.kb");
    await buildKnowledgeBase(file, entities);
    if (vectors) await (await import("../src/index.js")).embedEntities(file, { wordVectors: vectors });
    opened.push(openKnowledgeBase(file));
    return {
      file,
      options: { knowledgeBase: opened.at(-1), wordVectors: vectors ?? undefined, device: "cpu", threads: 1 },
    };
  }
  return { path, wordVectors, open };
}

export async function linksOf(linker, document, options) {
  return (await linker.link(document, options)).entities.map(({ link }) => link);
}
