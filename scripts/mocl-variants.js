// Measures what MoCL adds to the joint recipe on music's dev set, with Twitter as the source, after a build:
//   node scripts/mocl-variants.js [--threads N] [--full]
// It takes half an hour on one core with DistilBERT's adapters. --full fine-tunes the recipe's own BERT, for hours.
import { parseArgs } from "node:util";
import { readLabelledDocuments } from "../packages/datasets/dist/index.js";
import { trainRecogniser } from "../packages/recognition/dist/index.js";

const SEEDS = [0, 1, 2];
/** Student's t for a 95% interval from three seeds. */
const T = 4.303;
const VARIANTS = {
  without: false,
  "as published": true,
  "undivided, weight 0.1": { divideByLength: false, weight: 0.1 },
  "undivided, weight 1": { divideByLength: false, weight: 1 },
};
const SMALL = {
  encoder: "distilbert/distilbert-base-cased",
  adapterRank: 16,
  frozenPrecision: 8,
  epochs: 5,
  batchSize: 4,
};

const { values: flags } = parseArgs({ options: { threads: { type: "string" }, full: { type: "boolean" } } });
const [train, source, dev] = await Promise.all(
  ["crossner:music", "twitter", "crossner:music:dev"].map((name) => readLabelledDocuments(name)),
);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

async function score(mocl, seed) {
  const { recogniser } = await trainRecogniser({
    ...(!flags.full && SMALL),
    recipe: "joint",
    train,
    sources: [source],
    mocl,
    seed,
    threads: flags.threads && Number(flags.threads),
  });
  const { f1 } = await recogniser.evaluate(dev).finally(() => recogniser.dispose());
  return 100 * f1;
}

let baseline;
for (const [name, mocl] of Object.entries(VARIANTS)) {
  const scores = [];
  for (const seed of SEEDS) scores.push(await score(mocl, seed));
  console.log(`${name}: F1 ${mean(scores).toFixed(1)} (${scores.map((f1) => f1.toFixed(2)).join(", ")})`);
  baseline ??= scores;
  if (!mocl) continue;
  // Runs of one seed share their first weights, batches and dropout, so they are compared in pairs.
  const gains = scores.map((f1, i) => f1 - baseline[i]);
  const gain = mean(gains);
  const margin = T * Math.sqrt(mean(gains.map((each) => (each - gain) ** 2)) / (SEEDS.length - 1));
  console.log(`  gain ${gain.toFixed(1)} ± ${margin.toFixed(1)}`);
}
