import type { Random } from "@nomen/core";
import type { Encoder } from "@nomen/encoders";
import type { Scores } from "@nomen/metrics";
import { type Losses, linearSchedule, type Parameter, type Schedule, type Step, train } from "@nomen/runtime";
import { keepAsBest, newStanding, restoreBest, type Standing } from "@nomen/runtime/internal";
import type { BatchPlan } from "./batches.js";
import { groupByLayerRate } from "./layer-rates.js";
import type { EpochRecord } from "./manifest.js";
import { countPieces, cutIntoPasses } from "./pieces.js";
import type { Settings } from "./settings.js";
import { type Tagger, toExample } from "./tagger.js";

export interface StepProgress extends Step {
  kind: "step";
  steps: number;
  epoch: number;
}

export interface EpochProgress extends EpochRecord {
  kind: "epoch";
}

export interface FitOptions {
  plan: BatchPlan;
  settings: Settings;
  random: Random;
  scoreDev?: () => Promise<Scores>;
  /** Where to go on from. It is kept up to date. */
  standing?: Standing<Notes>;
  /** Called between steps. */
  pause?: () => Promise<void>;
  onProgress?: (progress: StepProgress | EpochProgress) => void;
  signal?: AbortSignal;
}

export interface FitResult {
  history: EpochRecord[];
  /** Of the weights that were kept. */
  dev: Scores | undefined;
  /** Real pieces trained on in a second, leaving out MoCL's keys and the time spent scoring. */
  piecesPerSecond: number;
}

/** Scoring a dev set can cost more than an epoch, so without early stopping it is done about this often. */
const DEV_SCORINGS = 5;

/** Checkpoints store it, so a change to it is a change of their format. */
interface Notes {
  history: EpochRecord[];
  /** Of each step of the epoch that is not yet in the history. */
  epochLosses: Step["losses"][];
  /** The best scores so far, and the epoch that first reached their F1. */
  best?: { epoch: number; scores: Scores };
  pieces: number;
  milliseconds: number;
}

export function startOfFit(): Standing<Notes> {
  return newStanding({ history: [], epochLosses: [], pieces: 0, milliseconds: 0 });
}

function encodersOf({ encoder, otherEncoders = [] }: Tagger): Encoder[] {
  return [encoder, ...otherEncoders];
}

export function encoderParametersOf(tagger: Tagger): Parameter[] {
  return encodersOf(tagger).flatMap(({ parameters }) => parameters);
}

/** Trains a tagger in place, epoch by epoch. */
export async function fit(tagger: Tagger, options: FitOptions): Promise<FitResult> {
  const { standing = startOfFit() } = options;
  if (!standing.isOver) await runEpochs(tagger, standing, options);
  const { history, best, pieces, milliseconds } = standing.notes;
  return { history, dev: best?.scores, piecesPerSecond: (1000 * pieces) / milliseconds };
}

async function runEpochs(tagger: Tagger, standing: Standing<Notes>, options: FitOptions): Promise<void> {
  const { plan, settings, random, scoreDev, pause, onProgress, signal } = options;
  const { epochs, patience, weightDecay, passPieces, frozenPrecision: precision } = settings;
  const { encoder, headParameters } = tagger;
  const parameters = [...encoderParametersOf(tagger), ...headParameters];
  const { steps, sourceSteps = 0 } = plan;
  const { notes, step: stepsTaken } = standing;

  let stepPieces = 0;
  function* passes(): Generator<(() => Losses)[]> {
    let step = 0;
    for (const drawn of plan.batches) {
      // Drawing the batches of the steps already taken puts their random streams where they were.
      if (++step <= stepsTaken) continue;
      const batch = drawn.map(({ domain, sentence }) => toExample(encoder, domain, sentence));
      const stepRandom = random.fork(`step ${step}`);
      stepPieces = countPieces(batch);
      yield cutIntoPasses(batch, passPieces).flatMap((examples) => {
        const pass = { examples, batch, random: stepRandom, precision, passPieces };
        return [() => tagger.forward(pass).losses, ...(tagger.followUps?.(pass) ?? [])];
      });
    }
  }
  const run = train({
    device: encoder.device,
    groups: [
      ...groupByLayerRate(encodersOf(tagger), settings),
      { parameters: headParameters, learningRate: settings.headLearningRate, weightDecay },
    ],
    steps: passes(),
    stepsTaken,
    schedule: scheduleOf(plan, settings),
    beta2: settings.beta2,
    clipNorm: settings.clipNorm ?? Infinity,
    signal,
  });

  // The fixed schedules of the other recipes end on their last epoch, as their originals do.
  const keepsBest = settings.recipe === "default" || patience !== null;
  const scoringGap = patience === null ? Math.ceil(epochs / DEV_SCORINGS) : 1;
  const epochOf = (step: number): number =>
    Math.max(0, Math.ceil(((step - sourceSteps) * epochs) / (steps - sourceSteps)));

  /** On a tie the later weights, which have trained longer, are kept. */
  const consider = async (epoch: number, scores: Scores): Promise<void> => {
    const { best } = notes;
    if (best && scores.f1 < best.scores.f1) return;
    notes.best = { epoch: best?.scores.f1 === scores.f1 ? best.epoch : epoch, scores };
    if (epoch === epochs) standing.best = [];
    else await keepAsBest(standing, parameters);
  };

  /** Closes the epoch if the last step ended it, and says whether to stop early. */
  const closeEpoch = async (): Promise<boolean> => {
    const epoch = epochOf(standing.step);
    if (notes.epochLosses.length === 0 || epochOf(standing.step + 1) === epoch) return false;
    const scores = epoch > 0 && (epochs - epoch) % scoringGap === 0 ? await scoreDev?.() : undefined;
    if (scores && (keepsBest || epoch === epochs)) await consider(epoch, scores);
    notes.history.push({ epoch, losses: meanLosses(notes.epochLosses), ...(scores && { devF1: scores.f1 }) });
    notes.epochLosses = [];
    onProgress?.({ kind: "epoch", ...notes.history.at(-1)! });
    return scores !== undefined && patience !== null && epoch - notes.best!.epoch >= patience;
  };

  // A run that was stopped while it scored the dev set has that still to do.
  let stopsEarly = await closeEpoch();
  while (!stopsEarly) {
    const started = performance.now();
    const { done, value: step } = await run.next();
    if (done) break;
    tagger.afterUpdate?.();
    standing.step = step.step;
    notes.epochLosses.push(step.losses);
    notes.pieces += stepPieces;
    notes.milliseconds += performance.now() - started;
    onProgress?.({ kind: "step", ...step, steps, epoch: epochOf(step.step) });
    stopsEarly = await closeEpoch();
    if (!stopsEarly) await pause?.();
  }
  restoreBest(standing, parameters);
  standing.isOver = true;
}

/** Steps on the source alone are a training of their own, with its own rise and fall. */
function scheduleOf({ steps, sourceSteps = 0 }: BatchPlan, { rateDecay, warmup }: Settings): Schedule {
  const stage = (length: number): Schedule =>
    linearSchedule(rateDecay ? length : Infinity, Math.floor(length * warmup));
  const [first, second] = [stage(sourceSteps), stage(steps - sourceSteps)];
  return (step) => (step < sourceSteps ? first(step) : second(step - sourceSteps));
}

function meanLosses(steps: readonly Step["losses"][]): Step["losses"] {
  const means: Step["losses"] = { loss: 0 };
  for (const [term, value] of steps.flatMap((losses) => Object.entries(losses))) {
    means[term] = (means[term] ?? 0) + value / steps.length;
  }
  return means;
}
