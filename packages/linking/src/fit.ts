import { setImmediate } from "node:timers/promises";
import { createRandom } from "@nomen/core";
import { type Losses, linearSchedule, type Parameter, train } from "@nomen/runtime";
import { keepAsBest, newStanding, restoreBest, type Standing } from "@nomen/runtime/internal";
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
  /** Where to go on from. It is kept up to date. */
  standing: Standing<Notes>;
  /** Called between steps. */
  pause(): Promise<void>;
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
  // JSON, and so a checkpoint, has no −Infinity.
  return {
    accuracy: right / devMentions,
    likelihood: Number.isFinite(likelihood) ? likelihood : -Number.MAX_VALUE,
  };
}

/** deep-ed keeps each tensor of the output network within a norm of 1. */
async function limitNorms(parameters: readonly Parameter[]): Promise<void> {
  for (const parameter of parameters) {
    const values = await parameter.read();
    const norm = Math.sqrt(dot(values, values));
    if (norm > 1) parameter.write(values.map((value) => value / norm));
  }
}

/** Checkpoints store it, so a change to it is a change of their format. */
interface Notes {
  history: LinkerEpoch[];
  /** Over the steps of the epoch that is not yet in the history. */
  lossSum: number;
  seconds: number;
  best?: DevScore & { epoch: number };
  /** Of the full learning rate, under the paper's schedule. */
  share: number;
}

export function startOfFit(): Standing<Notes> {
  return newStanding({ history: [], lossSum: 0, seconds: 0, share: 1 });
}

/** Trains a model in place, one block a step, and leaves it with the weights that did best on the dev set. */
export async function fit(model: Model, examples: Examples, options: FitOptions): Promise<void> {
  const { settings, startsSound, standing, pause, onProgress, signal } = options;
  if (standing.isOver) return;
  const { notes, step: stepsTaken } = standing;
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
    for (let epoch = 0; epoch < settings.epochs; epoch++) {
      const taken = Math.max(0, stepsTaken - epoch * all.length);
      yield* random
        .shuffled(all)
        .slice(taken)
        .map((example) => [pass(example)]);
    }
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
  const schedule = isPaper ? (): number => notes.share : linearSchedule(steps, 0);
  const run = train({ device, groups, steps: passes(), stepsTaken, schedule, signal });

  const parameters = Object.values(model.parameters);
  const consider = async (epoch: number): Promise<number | undefined> => {
    if (examples.devMentions === 0) return undefined;
    const [score, best] = [await scoreDev(model, examples, signal), notes.best];
    if (!best || (score.accuracy - best.accuracy || score.likelihood - best.likelihood) >= 0) {
      notes.best = { ...score, epoch };
      await keepAsBest(standing, parameters);
    }
    return score.accuracy;
  };

  /** Closes the epoch if the last step ended it, and says whether to stop early. */
  const closeEpoch = async (): Promise<boolean> => {
    const { history, lossSum, seconds } = notes;
    const epoch = history.length + 1;
    if (standing.step < epoch * all.length) return false;
    const isScored = !isPaper || epoch % PAPER_SCORING_GAP === 0 || standing.step === steps;
    const devAccuracy = isScored ? await consider(epoch) : undefined;
    history.push({ epoch, loss: lossSum / all.length, ...(devAccuracy !== undefined && { devAccuracy }) });
    const stale = isScored && notes.best ? epoch - notes.best.epoch : 0;
    if (stale >= PAPER_PLATEAU) notes.share = PAPER_LOWER_RATE;
    Object.assign(notes, { lossSum: 0, seconds: 0 });
    onProgress?.({ kind: "epoch", ...history.at(-1)!, seconds });
    return stale >= settings.patience;
  };

  if (startsSound && stepsTaken === 0) await consider(0);
  // A run that was stopped while it scored the dev set has that still to do.
  let stopsEarly = stepsTaken > 0 && (await closeEpoch());
  while (!stopsEarly) {
    const started = performance.now();
    const { done, value } = await run.next();
    if (done) break;
    if (isPaper) await limitNorms(output);
    standing.step = value.step;
    notes.lossSum += value.losses.loss;
    notes.seconds += (performance.now() - started) / 1000;
    onProgress?.({ kind: "step", step: value.step, steps });
    stopsEarly = await closeEpoch();
    if (!stopsEarly) await pause();
  }
  restoreBest(standing, parameters);
  standing.isOver = true;
}
