import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../../../recognition/test/scratch.js";
import { writeTinyEncoder } from "../../../recognition/test/tiny-encoder.js";
import { distinct, newProjectPath, sit, TINY_TRAINING, unlabelled } from "../../test/sitting.js";

const path = scratch();
const training = { ...TINY_TRAINING, encoder: await writeTinyEncoder(path("encoder")) };
const gold = distinct(120);

test("each round goes on from the last, and all are scored on the same held-out sentences", async () => {
  const { label, state, close, project, warnings } = await sit({ documents: unlabelled(gold), training });
  const modelOf = async (sitting = { state }) => (await sitting.state()).learner.model;
  await label(25, gold);
  await expect.poll(modelOf).toEqual({ kind: "model", labels: 20 });
  const shown = await label(25, gold);
  expect(new Set(shown.map(({ isHeldOut, suggestedBy }) => `${isHeldOut} ${suggestedBy}`))).toContain(
    "false model",
  );
  await expect.poll(modelOf).toEqual({ kind: "model", labels: 40 });
  const { curve } = await state();
  expect(curve.map(({ labels, scored }) => [labels, scored])).toEqual([
    [20, 10],
    [40, 10],
  ]);
  for (const { f1, interval } of curve)
    expect([interval[0] <= f1, f1 <= interval[1], f1 > 0.5]).toEqual([true, true, true]);
  await close();
  expect(warnings).toEqual([]);

  // Another project's model may have learnt what this one holds out.
  const other = newProjectPath();
  cpSync(`${project}-cache`, `${other}-cache`, { recursive: true });
  const { learner } = await (await sit({ project: other, documents: unlabelled(gold) })).state();
  expect([learner.model, learner.task]).toEqual([undefined, undefined]);
});

test("labelling goes on when no model can be had", async () => {
  const { label, state, next, warnings } = await sit({
    documents: unlabelled(gold),
    byName: true,
    entityAdapter: path("absent"),
    training: { encoder: path("absent") },
  });
  await expect.poll(() => warnings).toEqual([expect.stringContaining("types by name cannot be used")]);
  await label(25, gold);
  await expect
    .poll(async () => (await state()).learner)
    .toEqual({
      fresh: 20,
      wanted: 20,
      failure: expect.stringMatching(/^the model could not be trained: .*absent/),
    });
  expect(await next()).toMatchObject({ status: "open", isPending: false });
});
