import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { corpus } from "../../../packages/recognition/test/corpus.js";
import { createWorkplace } from "./command.js";

const { at, write, run } = await createWorkplace();
const raw = corpus(200, { seed: 2 }).map(({ text }) => text);
write("raw.txt", raw.join("\n\n"));
const DISTILL = "distill --model model --raw raw.txt --device cpu --threads 1";

test("a student learns from raw text alone what its teacher finds", async () => {
  write("student.json", '{"learningRate": 0.01, "headLearningRate": 0.01, "caseSwap": 0}');
  const made = await run(`${DISTILL} --encoder encoder --config student.json --epochs 8 --out student`);
  expect(made.code, made.stderr).toBe(0);
  const f1Of = async (model) =>
    JSON.parse((await run(`evaluate --model ${model} --gold test.txt --device cpu --json`)).stdout).f1;
  const teacher = await f1Of("model");
  expect(teacher).toBeGreaterThan(0.8);
  expect(await f1Of("student")).toBeGreaterThan(teacher - 0.1);
});

test("an encoder that is not there is refused before any labelling", async () => {
  const { code, stderr } = await run(`${DISTILL} --encoder ./absent --out none`);
  expect([code, existsSync(at("none"))]).toEqual([2, false]);
  expect(stderr).toContain("absent");
  expect(stderr).not.toContain("labelling");
});
