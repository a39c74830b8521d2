// Plays `nomen label` with CrossNER's gold labels in the person's place, after a build:
//   node scripts/label-simulation.js [--domains music,literature] [--seeds 3] [--rounds 4] [--scored 120] [--threads N]
// The sentences to label are a domain's training and dev sets, less the dev sentences that are scored. Each round
// has 20 sentences for training and 5 that are held out. Both orders share the first, which types by name mark.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createRandom } from "../packages/core/dist/index.js";
import { readLabelledDocuments } from "../packages/datasets/dist/index.js";
import {
  orderByUncertainty,
  POOL_SENTENCES,
  preferVaried,
} from "../packages/labelling/dist/learning/order.js";
import { planRound, ROUND_SENTENCES } from "../packages/labelling/dist/learning/plan-round.js";
import { trainRound } from "../packages/labelling/dist/learning/train-round.js";
import { analyseErrors, scoreEntities } from "../packages/metrics/dist/index.js";
import { recogniseByName } from "../packages/recognition/dist/index.js";

const { values: flags } = parseArgs({
  options: {
    domains: { type: "string", default: "music,literature" },
    seeds: { type: "string", default: "3" },
    rounds: { type: "string", default: "4" },
    scored: { type: "string", default: "120" },
    threads: { type: "string" },
  },
});
const machine = { threads: flags.threads && Number(flags.threads) };
const ROUNDS = Number(flags.rounds);
const HELD_OUT_IN_ROUND = ROUND_SENTENCES / 4;
const scratch = mkdtempSync(join(tmpdir(), "nomen-label-simulation-"));
const sum = (values) => values.reduce((a, b) => a + b, 0);
const countEntities = (documents) => sum(documents.map(({ entities }) => entities.length));

/** Each document with the recogniser's entities, and itself as `gold`. */
async function suggest(recogniser, documents) {
  const found = [];
  for await (const document of recogniser.predictAll(documents))
    found.push({ ...document, gold: documents[found.length] });
  return found;
}

const ORDERS = {
  ours: async (recogniser, open, labelled) =>
    preferVaried(orderByUncertainty(await suggest(recogniser, open.slice(0, POOL_SENTENCES))), labelled),
  random: (recogniser, open) => suggest(recogniser, open.slice(0, ROUND_SENTENCES)),
};

/** A correction is one entity to add, remove, retype or resize. */
async function playRound(earlier, suggested, { folder, scored, seed }) {
  const fresh = suggested.map(({ gold }) => gold);
  const round = earlier.f1.length;
  const train = planRound(fresh, earlier.labelled, createRandom(seed).fork(`round ${round}`));
  const recogniser = await trainRound({ ...machine, train, folder, isWarm: round > 0, seed });
  const { f1 } = scoreEntities(scored, await suggest(recogniser, scored));
  return {
    recogniser,
    labelled: [...earlier.labelled, ...fresh],
    f1: [...earlier.f1, 100 * f1],
    corrections: [...earlier.corrections, analyseErrors(fresh, suggested).errors.length],
    entities: [...earlier.entities, countEntities(fresh)],
  };
}

async function prepare(domain) {
  const [train, dev] = await Promise.all(
    ["train", "dev"].map((split) => readLabelledDocuments(`crossner:${domain}:${split}`)),
  );
  const shuffled = createRandom(0).shuffled(dev);
  const scored = shuffled.splice(0, Number(flags.scored));
  const pool = [...train, ...shuffled];
  const types = new Set(train.flatMap(({ entities }) => entities.map(({ type }) => type)));
  const byName = await recogniseByName([...types], machine);
  const sittings = [];
  for (let seed = 0; seed < Number(flags.seeds); seed++) {
    const open = createRandom(seed).shuffled(pool);
    const heldOut = open.splice(0, ROUNDS * HELD_OUT_IN_ROUND);
    const first = preferVaried(open.slice(0, POOL_SENTENCES), []).slice(0, ROUND_SENTENCES);
    sittings.push({ domain, seed, scored, open, heldOut, suggested: await suggest(byName, first) });
  }
  byName.dispose();
  return sittings;
}

async function play({ domain, seed, scored, open, heldOut, suggested }) {
  const start = { labelled: [], f1: [], corrections: [], entities: [] };
  const shared = join(scratch, `${domain}-${seed}`);
  const first = await playRound(start, suggested, { folder: shared, scored, seed });
  const results = [];
  for (const [order, choose] of Object.entries(ORDERS)) {
    const folder = `${shared}-${order}`;
    cpSync(shared, folder, { recursive: true });
    let last = first;
    for (let round = 1; round < ROUNDS; round++) {
      const { recogniser, labelled } = last;
      const left = createRandom(seed)
        .fork(`pool ${round}`)
        .shuffled(open.filter((document) => !labelled.includes(document)));
      const next = (await choose(recogniser, left, labelled)).slice(0, ROUND_SENTENCES);
      if (last !== first) recogniser.dispose();
      last = await playRound(last, next, { folder, scored, seed });
    }
    if (last !== first) last.recogniser.dispose();
    const { f1, corrections, entities } = last;
    results.push({ domain, order, seed, f1, corrections, entities, heldOut: countEntities(heldOut) });
    console.error(JSON.stringify(results.at(-1)));
  }
  first.recogniser.dispose();
  return results;
}

try {
  const sittings = [];
  for (const domain of flags.domains.split(",")) sittings.push(...(await prepare(domain)));
  const results = [];
  for (const sitting of sittings.toSorted((a, b) => a.seed - b.seed)) results.push(...(await play(sitting)));

  const rows = [];
  for (const domain of flags.domains.split(",")) {
    for (const order of Object.keys(ORDERS)) {
      const runs = results.filter((run) => run.domain === domain && run.order === order);
      const total = (name) => sum(runs.flatMap((run) => run[name]));
      const share = (added) =>
        ((100 * (total("corrections") + added)) / (total("entities") + added)).toFixed(1);
      const curve = Array.from({ length: ROUNDS }, (_, round) => [
        `F1 at ${(round + 1) * (ROUND_SENTENCES + HELD_OUT_IN_ROUND)}`,
        (sum(runs.map(({ f1 }) => f1[round])) / runs.length).toFixed(1),
      ]);
      rows.push({
        domain,
        order,
        ...Object.fromEntries(curve),
        "corrections, %": share(0),
        "with held-out sentences, %": share(total("heldOut")),
      });
    }
  }
  console.table(rows);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
