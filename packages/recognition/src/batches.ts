import type { LabelledSentence, Random } from "@nomen/core";
import { createMentionSwapper } from "@nomen/keys/internal";
import type { Settings } from "./settings.js";
import type { Domain } from "./tagger.js";

export interface Drawn {
  domain: Domain;
  sentence: LabelledSentence;
}

export interface BatchPlan {
  steps: number;
  /** Each step's sentences: a batch of the target, then a batch of one source, the sources taking turns. */
  batches: Iterable<Drawn[]>;
}

type BatchSettings = Pick<Settings, "recipe" | "schedule" | "epochs" | "batchSize" | "mentionSwap">;

export function planBatches(
  target: Domain,
  sources: readonly Domain[],
  { recipe, schedule, epochs, batchSize, mentionSwap }: BatchSettings,
  random: Random,
): BatchPlan {
  // The stock trainer ends each epoch with a short batch. Running on into the next epoch wastes less.
  const fillsBatches = recipe !== "plain";
  const paced = schedule === "paper" && sources.length > 0 ? sources : [target];
  const sentences = paced.reduce((sum, domain) => sum + domain.sentences.length, 0);
  const size = Math.min(batchSize, sentences);
  const steps = fillsBatches ? Math.ceil((epochs * sentences) / size) : epochs * Math.ceil(sentences / size);

  const drawFrom = (domain: Domain, name: string): (() => Drawn[]) => {
    const stream = endlessBatches(domain.sentences, batchSize, fillsBatches, random.fork(`${name} order`));
    return () => stream.next().value.map((sentence) => ({ domain, sentence }));
  };
  const drawTarget = drawFrom(target, "target");
  const drawSource = sources.map((source, index) => drawFrom(source, `source ${index}`));
  const swap = createMentionSwapper(target.sentences);
  const swapRandom = random.fork("swaps");

  function* batches(): Generator<Drawn[]> {
    for (let step = 0; step < steps; step++) {
      const own = drawTarget().map(({ domain, sentence }) => ({
        domain,
        sentence: swap(sentence, mentionSwap, swapRandom),
      }));
      yield [...own, ...(drawSource[step % sources.length]?.() ?? [])];
    }
  }
  return { steps, batches: batches() };
}

function* endlessBatches<T>(
  items: readonly T[],
  size: number,
  fill: boolean,
  random: Random,
): Generator<T[], never> {
  let batch: T[] = [];
  for (;;) {
    for (const [index, item] of random.shuffled(items).entries()) {
      batch.push(item);
      const isFull = batch.length === Math.min(size, items.length);
      if (!isFull && (fill || index < items.length - 1)) continue;
      yield batch;
      batch = [];
    }
  }
}
