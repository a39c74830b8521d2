import { expect, test } from "vitest";
import { corpus, FRUIT } from "../../../packages/recognition/test/corpus.js";
import { createWorkplace, toColumns } from "./command.js";

const { write, run } = await createWorkplace();
const TRAIN = "train --train train.txt --threads 1 --epochs 1 --json";

test("MoCL's flags and several sources reach the training", async () => {
  write("fruit.txt", toColumns(corpus(8, { names: FRUIT })));
  const mocl = "--mocl --bridge label --negatives 3 --gamma 0.7 --temperature 0.1 --momentum 0.9";
  const { stdout } = await run(
    `${TRAIN} --encoder encoder --recipe sequential --source fruit.txt --source test.txt ${mocl} --out first`,
  );
  const { settings, history } = JSON.parse(stdout);
  expect(settings.mocl).toMatchObject({
    bridge: "label",
    negatives: 3,
    weight: 0.7,
    temperature: 0.1,
    momentum: 0.9,
  });
  expect(history.map(({ epoch, losses }) => [epoch, "source" in losses, "target" in losses])).toEqual([
    [0, true, false],
    [1, false, true],
  ]);
});

test("--from goes on from a trained model, under a preset", async () => {
  const { stdout } = await run(`${TRAIN} --from model --preset fast --test test.txt --out second`);
  const { settings, test: scores } = JSON.parse(stdout);
  expect(settings.preset).toBe("fast");
  expect(scores.f1).toBeGreaterThan(0.9);
});
