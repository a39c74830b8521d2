import { setImmediate } from "node:timers/promises";
import { createRandom } from "@nomen/core";
import { type Losses, linearSchedule, type Parameter, train } from "@nomen/runtime";
import type { Example, Examples } from "./examples.js";
import type { Model } from "./models/create-model.js";
import { crossEntropyLoss, marginLoss } from "./models/losses.js";
import type { LinkerSettings } from "./settings.js";
import { argMax, dot, softmax } from "./vector-math.js";

export interface LinkerEpoch {
  epoch: number;
  /** The mean over the epoch's steps. */
  loss: number;
  /** Present for the epochs after which the dev set was scored. Every mention is linked for it. */
  devAccuracy?: number;
}

export interface LinkerStepProgress {
  kind: "step";
  step: number;
  /** Unless training stops early. */
  steps: number;
}

export interface LinkerEpochProgress extends LinkerEpoch {
  kind: "epoch";
  /** Spent on its steps, leaving out the dev set. */
  seconds: number;
}

export interface FitOptions {
  settings: LinkerSettings;
  /** Whether the first weights already make a linker, which training then has to beat. */
  startsSound: boolean;
  onProgress?: (progress: LinkerStepProgress | LinkerEpochProgress) => void;
  signal?: AbortSignal;
}

const PAPER_SCORING_GAP = 5;
/** The paper lowers the rate at a fixed accuracy, which other data may never reach, so here a plateau does. */
const PAPER_PLATEAU = 20;
const PAPER_LOWER_RATE = 0.1;

interface DevScore {
  accuracy: number;
  /** Breaks ties, of which a small set has many. */
  likelihood: number;
}

async function scoreDev(
  model: Model,
  { dev, devMentions }: Examples,
  signal?: AbortSignal,
): Promise<DevScore> {
  let [right, likelihood] = [0, 0];
  for (const { block, golds } of dev) {
    await setImmediate();
    signal?.throwIfAborted();
    for (const [mention, scores] of (await model.predict(block)).entries()) {
      const gold = golds[mention]!;
      if (gold < 0) continue;
      right += Number(argMax(scores) === gold);
      likelihood += Math.log(softmax(scores)[gold]!);
    }
  }
  return { accuracy: right / devMentions, likelihood };
}

/** deep-ed keeps each tensor of the output network within a norm of 1. */
async function limitNorms(parameters: readonly Parameter[]): Promise<void> {
  for (const parameter of parameters) {
    const values = await parameter.read();
    const norm = Math.sqrt(dot(values, values));
    if (norm > 1) parameter.write(values.map((value) => value / norm));
  }
}

/** Trains a model in place, one block a step, and leaves it with the weights that did best on the dev set. */
export async function fit(model: Model, examples: Examples, options: FitOptions): Promise<LinkerEpoch[]> {
  const { settings, startsSound, onProgress, signal } = options;
  const { device } = model;
  const isPaper = settings.schedule === "paper";
  const all = [...examples.train, ...examples.abroad];
  const steps = settings.epochs * all.length;
  const random = createRandom(settings.seed).fork("order");
  const loss = isPaper ? marginLoss : crossEntropyLoss;
  const pass = (example: Example) => (): Losses => ({
    loss: loss(device, model.score(example.block), example),
  });
  function* passes(): Generator<(() => Losses)[]> {
    for (let epoch = 0; epoch < settings.epochs; epoch++)
      yield* random.shuffled(all).map((example) => [pass(example)]);
  }

  const output = Object.values(model.output);
  const groups = [{ parameters: output, learningRate: settings.outputLearningRate, weightDecay: 0 }];
  if (settings.tune === "all") {
    groups.push({
      parameters: Object.values(model.body),
      learningRate: settings.learningRate,
      weightDecay: 0,
    });
  }
  let share = 1;
  const schedule = isPaper ? (): number => share : linearSchedule(steps, 0);

  const parameters = Object.values(model.parameters);
  let best: (DevScore & { epoch: number; values: Float32Array[] }) | undefined;
  const consider = async (epoch: number): Promise<number | undefined> => {
    if (examples.devMentions === 0) return undefined;
    const score = await scoreDev(model, examples, signal);
    if (!best || (score.accuracy - best.accuracy || score.likelihood - best.likelihood) >= 0) {
      best = { ...score, epoch, values: await Promise.all(parameters.map((parameter) => parameter.read())) };
    }
    return score.accuracy;
  };
  if (startsSound) await consider(0);

  const history: LinkerEpoch[] = [];
  let [sum, started] = [0, performance.now()];
  for await (const { step, losses } of train({ device, groups, steps: passes(), schedule, signal })) {
    if (isPaper) await limitNorms(output);
    sum += losses.loss;
    onProgress?.({ kind: "step", step, steps });
    if (step % all.length > 0) continue;

    const [epoch, seconds] = [step / all.length, (performance.now() - started) / 1000];
    const isScored = !isPaper || epoch % PAPER_SCORING_GAP === 0 || step === steps;
    const devAccuracy = isScored ? await consider(epoch) : undefined;
    history.push({ epoch, loss: sum / all.length, ...(devAccuracy !== undefined && { devAccuracy }) });
    onProgress?.({ kind: "epoch", ...history.at(-1)!, seconds });
    const stale = isScored && best ? epoch - best.epoch : 0;
    if (stale >= settings.patience) break;
    if (stale >= PAPER_PLATEAU) share = PAPER_LOWER_RATE;
    [sum, started] = [0, performance.now()];
  }
  for (const [index, values] of best?.values.entries() ?? []) parameters[index]!.write(values);
  return history;
}
