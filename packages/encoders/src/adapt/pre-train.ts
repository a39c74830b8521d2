import { setImmediate } from "node:timers/promises";
import type { Random } from "@nomen/core";
import { type Losses, linearSchedule, type Step, train } from "@nomen/runtime";
import { countChosen, type MaskedBlock, maskBlock } from "./mask-block.js";
import type { MaskedLanguageModel } from "./masked-language-model.js";
import type { AdaptSettings } from "./settings.js";

const WARMUP_SHARE = 0.1;
const WEIGHT_DECAY = 0.01;
const CLIP_NORM = 1;

function* chunks<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

function cutIntoPasses(blocks: readonly MaskedBlock[], settings: AdaptSettings): MaskedBlock[][] {
  return [...chunks(blocks, Math.max(1, Math.floor(settings.passPieces / settings.blockPieces)))];
}

export function countSteps(blocks: number, settings: AdaptSettings): number {
  const { steps = Infinity, epochs = Infinity, batchSize } = settings;
  return Math.min(steps, epochs * Math.ceil(blocks / batchSize));
}

/** Trains the model in place, with fresh masks in every epoch. Each step comes with the pieces seen so far. */
export async function* preTrain(
  model: MaskedLanguageModel,
  blocks: readonly Int32Array[],
  settings: AdaptSettings,
  random: Random,
  signal?: AbortSignal,
): AsyncGenerator<Step & { pieces: number }> {
  const steps = countSteps(blocks.length, settings);
  const [order, masks, dropout] = [random.fork("order"), random.fork("masks"), random.fork("dropout")];
  let pieces = 0;

  function* passes(): Generator<(() => Losses)[]> {
    for (let step = 0; ; ) {
      for (const drawn of chunks(order.shuffled(blocks), settings.batchSize)) {
        if (step++ === steps) return;
        const batch = drawn.map((block) => maskBlock(block, model.vocabulary, masks));
        for (const { ids } of batch) pieces += ids.length;
        const weight = 1 / countChosen(batch);
        yield cutIntoPasses(batch, settings).map((pass) => () => ({
          loss: model.loss(pass, weight, { random: dropout, precision: 8 }),
        }));
      }
    }
  }
  const run = train({
    device: model.encoder.device,
    groups: [
      { parameters: model.parameters, learningRate: settings.learningRate, weightDecay: WEIGHT_DECAY },
    ],
    steps: passes(),
    schedule: linearSchedule(steps, Math.floor(steps * WARMUP_SHARE)),
    clipNorm: CLIP_NORM,
    signal,
  });
  for await (const step of run) yield { ...step, pieces };
}

/** The mean cross-entropy of the chosen pieces, in 32 bits and without dropout. */
export async function measureLoss(
  model: MaskedLanguageModel,
  blocks: readonly MaskedBlock[],
  settings: AdaptSettings,
  onPass: (done: number, total: number) => void,
): Promise<number> {
  const passes = cutIntoPasses(blocks, settings);
  const weight = 1 / countChosen(blocks);
  let mean = 0;
  onPass(0, passes.length);
  for (const [index, pass] of passes.entries()) {
    const loss = model.encoder.device.run(() => model.loss(pass, weight));
    mean += (await loss.data().finally(() => loss.dispose()))[0]!;
    // A pass holds the thread, so timers and signals get their turn between passes.
    await setImmediate();
    onPass(index + 1, passes.length);
  }
  return mean;
}
