import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import * as tf from "@tensorflow/tfjs-core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { corpus, FRUIT, labelled } from "../../test/corpus.js";
import { ownTagger } from "../../test/own-tagger.js";
import { contentsOf, scratch } from "../../test/scratch.js";
import { QUICK_ADAPTERS, writeTinyEncoder } from "../../test/tiny-encoder.js";
import { ONE_THREAD, trainTiny } from "../../test/training.js";
import { loadRecogniser, trainRecogniser } from "../index.js";

const path = scratch();
const encoder = await writeTinyEncoder(path("tiny"), { spread: 0.25 });
const [train, sources] = [corpus(12), [corpus(6, { names: FRUIT })]];
/** The better the training set is learnt, the worse this is scored, so the best epoch is an early one. */
const dev = corpus(6, { names: { metal: ["tin", "boat", "old", "near", "saw"] } });
const SMALL = { train, epochs: 3, batchSize: 4, device: "cpu" };

const run = (options) => trainTiny(encoder, { ...SMALL, ...options });
const atStep = (wanted) => (progress) => progress.kind === "step" && progress.step === wanted;
const stepsOf = ({ events }) => events.filter(({ kind }) => kind === "step").map(({ step }) => step);

async function stop(options, isNow) {
  const controller = new AbortController();
  const onProgress = (progress) => isNow(progress) && controller.abort();
  const stopped = run({ ...options, onProgress, signal: controller.signal });
  await expect(stopped.then(() => "finished")).rejects.toMatchObject({ name: "AbortError" });
}

/** One of its parameters is moved by each update and not by a gradient, and the loss depends on it. */
function countingTagger(setup) {
  const tagger = ownTagger(setup);
  const { device } = setup.encoder;
  const [count, goal] = [1, 2].map((value) =>
    device.parameter(Float32Array.of(value), [1], { trainable: false }),
  );
  return {
    ...tagger,
    headParameters: [...tagger.headParameters, count, goal],
    forward(pass) {
      const { losses, sentenceVectors } = tagger.forward(pass);
      return { losses: { loss: tf.mul(losses.loss, tf.sum(device.watch(count))) }, sentenceVectors };
    },
    afterUpdate: () => device.movingAverage(count, goal, 0.5),
  };
}

test.each([
  ["names as mentions, and a rate for each layer", { nameSwap: 0.5, layerRateFactor: 0.5 }],
  ["the default, with a frozen layer", { dev, mentionSwap: 0.5, frozenLayers: 1, freezeEmbeddings: true }],
  ["adapters with MoCL", { ...QUICK_ADAPTERS, ...SMALL, mocl: true, dev }],
  ["adapters, saved alone", { ...QUICK_ADAPTERS, ...SMALL, adapterOnly: true, dev }],
  ["plain", { recipe: "plain", dev }],
  ["sequential with MoCL", { recipe: "sequential", mocl: true, sources, epochs: 2 }],
  ["joint, stopping early", { recipe: "joint", schedule: "paper", sources, dev, patience: 2, epochs: 30 }],
  ["modular with MoCL", { recipe: "modular", mocl: true, sources, dev, epochs: 2 }],
  ["a custom tagger with MoCL", { tagger: countingTagger, mocl: true, dev }],
])("%s, stopped again and again, ends as an unbroken run does", async (_, options) => {
  const [whole, out] = [path(), path()];
  const unbroken = await run({ ...options, out: whole });
  const steps = stepsOf(unbroken);
  // Within an epoch, at the end of one before it is scored, and just before the last step.
  for (const step of new Set([1, 3, steps.length - 1]))
    await stop({ ...options, out, resume: true }, atStep(step));
  const resumed = await run({ ...options, out, resume: true });
  expect(stepsOf(resumed)).toEqual(steps.slice(-1));
  expect(contentsOf(out)).toEqual(contentsOf(whole));
  expect([resumed.history, resumed.dev]).toEqual([unbroken.history, unbroken.dev]);
  expect(existsSync(`${out}.checkpoint`)).toBe(false);
});

test("a run that is stopped between the passes of a step takes that step again", async () => {
  const [whole, out, controller] = [path(), path(), new AbortController()];
  let passes = 0;
  const tagger = (setup) => {
    const own = ownTagger(setup);
    const forward = (pass) => {
      if (++passes === 6) controller.abort();
      return own.forward(pass);
    };
    return { ...own, forward };
  };
  const options = { tagger, passPieces: 1, epochs: 1 };
  await expect(run({ ...options, out, signal: controller.signal })).rejects.toMatchObject({
    name: "AbortError",
  });
  expect(stepsOf(await run({ ...options, out, resume: true }))).toEqual([2, 3]);
  await run({ ...options, out: whole });
  expect(contentsOf(out)).toEqual(contentsOf(whole));
});

test("a run that is stopped while it scores the test set has no step left, and a smaller checkpoint", async () => {
  const [whole, out] = [path(), path()];
  await stop({ out }, atStep(8));
  const { size } = statSync(`${out}.checkpoint`);
  await stop({ out, resume: true, test: dev }, ({ kind }) => kind === "scoring");
  expect(statSync(`${out}.checkpoint`).size).toBeLessThan(size / 2);
  expect(stepsOf(await run({ out, resume: true }))).toEqual([]);
  await run({ out: whole });
  expect(contentsOf(out)).toEqual(contentsOf(whole));
});

describe("a checkpoint", async () => {
  const out = path();
  const file = `${out}.checkpoint`;
  await stop({ out, dev }, atStep(5));
  const stored = readFileSync(file);
  const sameName = await writeTinyEncoder(join(path(), basename(encoder)));

  test.each([
    [{ train: [...train.slice(1), labelled("the {tin|metal}")] }, "it differs in the training set"],
    [{ dev: undefined }, "it differs in the dev set"],
    [
      { dev: dev.map((each) => ({ ...each, labelledTypes: ["metal", "river"] })) },
      "it differs in the dev set",
    ],
    [{ sources }, "it differs in the sources"],
    [{ tagger: ownTagger }, "it differs in the tagger"],
    [{ epochs: 4 }, "its epochs is 3, not 4"],
    [{ mocl: true }, "its mocl is false, not {"],
    [{ encoder: sameName }, "it differs in the first weights"],
  ])("is refused, and kept, by a run that differs (%#)", async (change, reason) => {
    await expect(run({ out, dev, resume: true, ...change })).rejects.toMatchObject({
      name: "InputError",
      code: "OTHER_RUN",
      message: expect.stringContaining(`${file}: is of another run: ${reason}`),
    });
    expect(readFileSync(file).equals(stored)).toBe(true);
  });

  test("outlasts a run that forgot to resume, and is stopped", async () => {
    const warnings = [];
    await stop({ out, dev, checkpointSeconds: 0, onWarning: (message) => warnings.push(message) }, atStep(2));
    expect(warnings).toEqual([expect.stringMatching(/holds 5 steps of this run; --resume/)]);
    expect(readFileSync(file).equals(stored)).toBe(true);
  });

  test("holds the adapters and their momentum copy, and no more of the encoder", async () => {
    const small = path();
    await stop({ ...QUICK_ADAPTERS, out: small, mocl: true, tiedHead: false }, atStep(1));
    const bytes = readFileSync(`${small}.checkpoint`);
    const adapters = 2 * 4 * (16 + 48 + (16 + 16) + (16 + 32) + (32 + 16));
    // Trained numbers have two moments each.
    expect(bytes.length - 8 - Number(bytes.readBigUInt64LE())).toBe(4 * (3 * (adapters + 5 * 17) + adapters));
  });

  test("holds no frozen weight, and no path", async () => {
    const frozen = path();
    await stop({ out: frozen, frozenLayers: 2, freezeEmbeddings: true, tiedHead: true }, atStep(1));
    const bytes = readFileSync(`${frozen}.checkpoint`);
    // The head's weights and biases for five tags and four shared rows, each with two moments.
    expect(bytes.length - 8 - Number(bytes.readBigUInt64LE())).toBe(3 * 4 * 9 * (16 + 1));
    expect(bytes.includes(dirname(frozen))).toBe(false);
  });
});

test("the stored checkpoint of version 1 still resumes", async () => {
  const stored = (name) => fileURLToPath(new URL(`../../test/stored/${name}`, import.meta.url));
  const { options, step, losses } = JSON.parse(readFileSync(stored("checkpoint-v1.json"), "utf8"));
  const out = path();
  cpSync(stored("v1.checkpoint"), `${out}.checkpoint`);
  const resumed = await trainTiny(stored("v1"), { ...options, device: "cpu", out, resume: true });
  expect(stepsOf(resumed)[0]).toBe(step + 1);
  expect(resumed.history.map((epoch) => epoch.losses.loss)).toEqual(
    losses.map((loss) => expect.closeTo(loss, 3)),
  );
});

test("a checkpoint of the default recipe from before adapters goes on as full fine-tuning", async () => {
  const stored = (name) => fileURLToPath(new URL(`../../test/stored/${name}`, import.meta.url));
  const { options, step, losses } = JSON.parse(readFileSync(stored("checkpoint-v1-default.json"), "utf8"));
  const out = path();
  cpSync(stored("v1-default.checkpoint"), `${out}.checkpoint`);
  const steps = [];
  const { recogniser, history } = await trainRecogniser({
    ...options,
    ...ONE_THREAD,
    encoder: stored("v1"),
    device: "cpu",
    out,
    resume: true,
    onProgress: (progress) => progress.kind === "step" && steps.push(progress.step),
  });
  expect([steps[0], recogniser.settings.adapterRank]).toEqual([step + 1, 0]);
  expect(history.map((epoch) => epoch.losses.loss)).toEqual(losses.map((loss) => expect.closeTo(loss, 3)));
});

test("a second run with the same folder is refused, and the first is none the worse", async () => {
  const [whole, out] = [path(), join(path(), "model")];
  // So small a run could end while its rival waits a random time to try again.
  const random = vi.spyOn(Math, "random").mockReturnValue(0);
  onTestFinished(() => random.mockRestore());
  const [first, second] = await Promise.allSettled([run({ out }), run({ out })]);
  expect([first.reason?.code, second.reason?.code].sort()).toEqual(["BUSY", undefined]);
  await run({ out: whole });
  expect(contentsOf(out)).toEqual(contentsOf(whole));
  expect(readdirSync(dirname(out))).toEqual(["model"]);
});

test("a model that cannot be saved is kept in a checkpoint", async () => {
  const out = path();
  const blocked = run({
    out,
    onProgress: (progress) => atStep(1)(progress) && mkdirSync(join(out, "mine"), { recursive: true }),
  });
  await expect(blocked).rejects.toThrow(`${out}.checkpoint holds 9 steps, so mend that and add --resume`);
  const elsewhere = path();
  cpSync(`${out}.checkpoint`, `${elsewhere}.checkpoint`);
  expect(stepsOf(await run({ out: elsewhere, resume: true }))).toEqual([]);
});

describe("a run that diverges at its fifth step", () => {
  const spoiling = (spoil) => (setup) => {
    const own = ownTagger(setup);
    let step = 0;
    const forward = (pass) => {
      const { losses, sentenceVectors } = own.forward(pass);
      return { losses: { loss: ++step === 5 ? spoil(losses.loss, own) : losses.loss }, sentenceVectors };
    };
    return { ...own, forward };
  };
  const badLoss = (loss) => tf.mul(loss, Number.NaN);
  const badGradient = (loss) => tf.mul(loss, 1e30);
  const badWeights = (loss, { headParameters: [, bias] }) => {
    bias.write(new Float32Array(16).fill(Number.NaN));
    return badLoss(loss);
  };
  // With one rate throughout, a run of one epoch is the beginning of a longer one.
  const LEVEL = { rateDecay: false, warmup: 0 };

  test.each([
    ["the loss is NaN", "after step 4", badLoss, { batchSize: 3 }],
    ["the gradient is not finite", "after step 4", badGradient, { batchSize: 3, clipNorm: null }],
    ["the loss is NaN", "after step 4", badWeights, { batchSize: 3, checkpointSeconds: 0 }],
    ["the loss is NaN", "that did best on the dev set", badWeights, { dev }],
  ])("says that %s, and keeps the weights %s", async (sign, which, spoil, options) => {
    const [out, expected] = [path(), path()];
    await expect(run({ ...LEVEL, ...options, tagger: spoiling(spoil), out })).rejects.toMatchObject({
      code: "DIVERGED",
      message: `${sign} at step 5; lower the learning rate; the weights ${which} are saved as ${out}.last-good`,
    });
    await run({ ...LEVEL, ...options, epochs: 1, tagger: ownTagger, out: expected });
    for (const name of ["model.safetensors", "tagger.safetensors"]) {
      expect(contentsOf(`${out}.last-good`)[name] === contentsOf(expected)[name]).toBe(true);
    }
    await loadRecogniser(`${out}.last-good`, { ...ONE_THREAD, tagger: ownTagger });
    expect(existsSync(out)).toBe(false);
  });

  test("keeps nothing when it has no good weights", async () => {
    const out = path();
    await expect(run({ tagger: spoiling(badWeights), out })).rejects.toThrow(/lower the learning rate$/);
    expect(existsSync(`${out}.last-good`)).toBe(false);
  });
});
