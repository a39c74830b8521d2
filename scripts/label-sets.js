// Measures recognition on labels and text that are unlike a benchmark's, on the data under NOMEN_DATA, after a build:
//   node scripts/label-sets.js nested [PRESET]          GENIA from 200 sentences, nested against flat
//   node scripts/label-sets.js keep-types [PRESET]      what adding "award" to a music model costs its other types
//   node scripts/label-sets.js twitter [PRESET]         tweets from 150 sentences, with the entity adapter and without
//   node scripts/label-sets.js case MODEL               music's test set as written, in capitals and in lower case
//   node scripts/label-sets.js by-name [SPLIT]          CrossNER with no labels, by whether pre-training named the type
// --threads N sets the cores, and --most N scores only so many sentences of each set, drawn at random.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createRandom } from "../packages/core/dist/index.js";
import { readLabelledDocuments } from "../packages/datasets/dist/index.js";
import { spellType } from "../packages/keys/dist/index.js";
import { scoreEntities, scoreInnerEntities } from "../packages/metrics/dist/index.js";
import { loadRecogniser, recogniseByName, trainRecogniser } from "../packages/recognition/dist/index.js";

const { values: flags, positionals } = parseArgs({
  options: { threads: { type: "string" }, most: { type: "string" } },
  allowPositionals: true,
});
const machine = { threads: flags.threads && Number(flags.threads) };
const percent = (share) => (100 * share).toFixed(1);
const draw = (documents, count) => createRandom(0).shuffled(documents).slice(0, count);
const readScored = async (name) => draw(await readLabelledDocuments(name), Number(flags.most ?? Infinity));
const only = (documents, isKept) =>
  documents.map((each) => ({ ...each, entities: each.entities.filter(({ type }) => isKept(type)) }));

async function predict(recogniser, documents) {
  const found = [];
  for await (const document of recogniser.predictAll(documents)) found.push(document);
  return found;
}

async function trainAndPredict(options, documents) {
  const { recogniser } = await trainRecogniser({ ...machine, ...options });
  return predict(recogniser, documents).finally(() => recogniser.dispose());
}

async function nested(preset = "default") {
  const genia = (split) => join(process.env.NOMEN_DATA, `genia/${split}.jsonlines.gz`);
  const train = draw(await readLabelledDocuments(genia("dev")), 200);
  const gold = await readScored(genia("test"));
  for (const [name, settings] of Object.entries({ flat: { nested: false }, nested: {} })) {
    const found = await trainAndPredict({ train, preset, ...settings }, gold);
    const inner = scoreInnerEntities(gold, found);
    console.log(
      `${name}: F1 ${percent(scoreEntities(gold, found).f1)}, ${inner.found} of ${inner.gold} inner`,
    );
  }
}

async function twitter(preset = "default") {
  const train = draw(await readLabelledDocuments("twitter"), 150);
  const gold = await readScored("twitter:test");
  for (const entityAdapter of [true, false]) {
    const { f1 } = scoreEntities(gold, await trainAndPredict({ train, preset, entityAdapter }, gold));
    console.log(`${entityAdapter ? "with" : "without"} the entity adapter: F1 ${percent(f1)}`);
  }
}

/** The new type is labelled in other sentences than the old model saw, as a user's would be. */
async function keepTypes(preset = "default") {
  const [isNew, isOld] = [(type) => type === "award", (type) => type !== "award"];
  const gold = await readScored("crossner:music:test");
  const report = (name, found) => {
    const [old, added] = [isOld, isNew].map((is) => scoreEntities(only(gold, is), only(found, is)).f1);
    console.log(`${name}: F1 ${percent(old)} on the old types, ${percent(added)} on the new one`);
  };
  const folder = mkdtempSync(join(tmpdir(), "nomen-keep-types-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  const out = join(folder, "model");
  const first = only(await readLabelledDocuments("crossner:music"), isOld);
  report("before", await trainAndPredict({ train: first, preset, out }, gold));
  const second = only(draw(await readLabelledDocuments("crossner:music:dev"), 100), isNew);
  report("after", await trainAndPredict({ train: second, preset, from: out, keepTypes: true }, gold));
}

async function letterCase(model) {
  const gold = await readScored("crossner:music:test");
  const recogniser = await loadRecogniser(model, machine);
  for (const change of ["toString", "toUpperCase", "toLowerCase"]) {
    // A letter that would grow, such as ß, stays, and so do the offsets.
    const recase = (text) =>
      text.replace(/./gu, (old) => (old[change]().length === old.length ? old[change]() : old));
    const recased = gold.map((each) => ({
      ...each,
      text: recase(each.text),
      entities: each.entities.map((entity) => ({ ...entity, text: recase(entity.text) })),
    }));
    console.log(`${change}: F1 ${percent((await recogniser.evaluate(recased)).f1)}`);
  }
  recogniser.dispose();
}

async function byName(split = "test") {
  const file = new URL("../packages/entity-adapters/type-names.json", import.meta.url);
  const entries = Object.values(JSON.parse(readFileSync(file, "utf8")));
  const names = new Set(entries.flatMap((entry) => entry.split(/\s*[,>]\s*/)));
  const isNamed = (type) => names.has(spellType(type));
  const all = { gold: [], found: [] };
  for (const domain of ["politics", "science", "music", "literature", "ai"]) {
    const gold = await readScored(`crossner:${domain}:${split}`);
    const train = await readLabelledDocuments(`crossner:${domain}`);
    const types = new Set(train.flatMap(({ entities }) => entities.map(({ type }) => type)));
    const recogniser = await recogniseByName([...types], machine);
    const found = await predict(recogniser, gold);
    recogniser.dispose();
    console.log(`${domain}: F1 ${percent(scoreEntities(gold, found).f1)}`);
    all.gold.push(...gold);
    all.found.push(...found);
  }
  for (const [name, is] of Object.entries({ named: isNamed, unnamed: (type) => !isNamed(type) })) {
    const { f1, gold } = scoreEntities(only(all.gold, is), only(all.found, is));
    console.log(
      `types that pre-training ${name === "named" ? "named" : "did not name"}: F1 ${percent(f1)} on ${gold}`,
    );
  }
}

const [task, ...rest] = positionals;
const run = { nested, twitter, "keep-types": keepTypes, case: letterCase, "by-name": byName }[task];
if (!process.env.NOMEN_DATA || !run) {
  console.error(
    "usage: NOMEN_DATA=DIR node scripts/label-sets.js nested | twitter | keep-types | case MODEL | by-name",
  );
  process.exit(2);
}
await run(...rest);
