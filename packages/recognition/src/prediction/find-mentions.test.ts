import { expect, test } from "vitest";
import { findMentions } from "./find-mentions.js";

test("with a pause, the sentences go a few hundred words at a time, and give the same entities", async () => {
  const documents = [{ text: "We saw the Nile. ".repeat(130) }, { text: "" }, { text: "Old boats" }];
  const calls: (number | "pause")[] = [];
  const predict = async (sentences) => {
    calls.push(sentences.length);
    return sentences.map(({ length }) => [{ start: 0, end: length - 1, type: "a", confidence: 1 }]);
  };
  const paused = await findMentions(documents, predict, async () => calls.push("pause"));
  expect(calls).toEqual(["pause", 60, "pause", 60, "pause", 11]);
  expect(paused).toEqual(await findMentions(documents, predict));
});
