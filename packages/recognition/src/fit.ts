import type { Random } from "@nomen/core";
import type { Scores } from "@nomen/metrics";
import { type Losses, linearSchedule, type Schedule, type Step, train } from "@nomen/runtime";
import type { BatchPlan } from "./batches.js";
import { BestEpoch } from "./best-epoch.js";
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

/** Trains a tagger in place, epoch by epoch. */
export async function fit(tagger: Tagger, options: FitOptions): Promise<FitResult> {
  const { plan, settings, random, scoreDev, onProgress, signal } = options;
  const { epochs, patience, weightDecay, passPieces, frozenPrecision: precision } = settings;
  const { encoder, otherEncoders = [], headParameters } = tagger;
  const encoderParameters = [encoder, ...otherEncoders].flatMap(({ parameters }) => parameters);
  const { steps, sourceSteps = 0 } = plan;

  let pieces = 0;
  function* passes(): Generator<(() => Losses)[]> {
    let step = 0;
    for (const drawn of plan.batches) {
      const batch = drawn.map(({ domain, sentence }) => toExample(encoder, domain, sentence));
      const stepRandom = random.fork(`step ${++step}`);
      pieces += countPieces(batch);
      yield cutIntoPasses(batch, passPieces).flatMap((examples) => {
        const pass = { examples, batch, random: stepRandom, precision, passPieces };
        return [() => tagger.forward(pass).losses, ...(tagger.followUps?.(pass) ?? [])];
      });
    }
  }
  const run = train({
    device: encoder.device,
    groups: [
      { parameters: encoderParameters, learningRate: settings.learningRate, weightDecay },
      { parameters: headParameters, learningRate: settings.headLearningRate, weightDecay },
    ],
    steps: passes(),
    schedule: scheduleOf(plan, settings),
    beta2: settings.beta2,
    clipNorm: settings.clipNorm ?? Infinity,
    signal,
  });

  // The fixed schedules of the other recipes end on their last epoch, as their originals do.
  const keepsBest = settings.recipe === "default" || patience !== null;
  const best = new BestEpoch([...encoderParameters, ...headParameters]);
  const scoringGap = patience === null ? Math.ceil(epochs / DEV_SCORINGS) : 1;
  const epochOf = (step: number): number =>
    Math.max(0, Math.ceil(((step - sourceSteps) * epochs) / (steps - sourceSteps)));
  const history: EpochRecord[] = [];
  let epochSteps: Step[] = [];
  let milliseconds = 0;
  let resumed = performance.now();

  for await (const step of run) {
    tagger.afterUpdate?.();
    const epoch = epochOf(step.step);
    epochSteps.push(step);
    onProgress?.({ kind: "step", ...step, steps, epoch });
    if (epochOf(step.step + 1) === epoch) continue;

    milliseconds += performance.now() - resumed;
    const scores = epoch > 0 && (epochs - epoch) % scoringGap === 0 ? await scoreDev?.() : undefined;
    if (scores && (keepsBest || epoch === epochs)) await best.consider(epoch, scores, epoch === epochs);
    history.push({ epoch, losses: meanLosses(epochSteps), ...(scores && { devF1: scores.f1 }) });
    onProgress?.({ kind: "epoch", ...history.at(-1)! });
    if (scores && patience !== null && epoch - best.epoch >= patience) break;
    epochSteps = [];
    resumed = performance.now();
  }
  best.restore();
  return { history, dev: best.scores, piecesPerSecond: (1000 * pieces) / milliseconds };
}

/** Steps on the source alone are a training of their own, with its own rise and fall. */
function scheduleOf({ steps, sourceSteps = 0 }: BatchPlan, { rateDecay, warmup }: Settings): Schedule {
  const stage = (length: number): Schedule =>
    linearSchedule(rateDecay ? length : Infinity, Math.floor(length * warmup));
  const [first, second] = [stage(sourceSteps), stage(steps - sourceSteps)];
  return (step) => (step < sourceSteps ? first(step) : second(step - sourceSteps));
}

function meanLosses(steps: readonly Step[]): Step["losses"] {
  const means: Step["losses"] = { loss: 0 };
  for (const [term, value] of steps.flatMap(({ losses }) => Object.entries(losses))) {
    means[term] = (means[term] ?? 0) + value / steps.length;
  }
  return means;
}
