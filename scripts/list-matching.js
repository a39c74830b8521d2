// Times and scores finding a list's names with no model, and prints JSON. Times are the processor's.
// Usage, after a build:
//   node scripts/list-matching.js speed ENTITIES DOCUMENTS [NAMES] [MEGABYTES]
//   node scripts/list-matching.js score ENTITIES DOCUMENTS...
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readDocuments } from "../packages/datasets/dist/index.js";
import { buildKnowledgeBase, openKnowledgeBase, readEntities } from "../packages/knowledge/dist/index.js";
import { loadPipeline } from "../packages/pipeline/dist/index.js";

const [mode, list, ...rest] = process.argv.slice(2);
if (!["speed", "score"].includes(mode) || rest.length === 0) {
  console.error(
    "usage: node scripts/list-matching.js speed|score ENTITIES DOCUMENTS (see the top of the file)",
  );
  process.exit(2);
}
const folder = mkdtempSync(join(tmpdir(), "nomen-list-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const kb = join(folder, "list.kb");

async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

function clock() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

const round = (value) => Math.round(value * 100) / 100;

/** Takes each document's names out of the pipeline as they are found, so that nothing is left to group or link. */
async function findOnly(options) {
  let found;
  const take = (document) => {
    found = document.entities;
    return { ...document, entities: [] };
  };
  const components = [{ name: "take", before: "groups", annotate: take }];
  const pipeline = await loadPipeline({ kb, groups: false, worker: false, components, ...options });
  return { find: (document) => pipeline.annotate(document).then(() => found), dispose: pipeline.dispose };
}

async function speed([file, most = 100_000, megabytes = 5]) {
  // One name for each entity, evenly spread over the list.
  const all = await collect(readEntities(list));
  const step = Math.max(1, all.length / most);
  const entities = all
    .filter((_, index) => index % step < 1)
    .map(({ id, title, type }) => ({ id, title, type }));
  const { names } = await buildKnowledgeBase(kb, entities);
  const texts = (await readDocuments(file, { textOnly: true })).map(({ text }) => text);

  async function time(open, bytes) {
    const opened = clock();
    const { find, dispose } = await open();
    await find(texts[0]);
    const started = clock();
    let [done, mentions] = [0, 0];
    for (let index = 0; done < bytes; index++) {
      const text = texts[index % texts.length];
      mentions += (await find(text)).length;
      done += Buffer.byteLength(text);
    }
    const seconds = clock() - started;
    await dispose();
    return {
      startSeconds: round(started - opened),
      megabytesPerSecond: round(done / 1e6 / seconds),
      mentions,
    };
  }

  async function withLinks() {
    const pipeline = await loadPipeline({ kb, worker: false, threads: 1 });
    return { find: async (text) => (await pipeline.annotate(text)).entities, dispose: pipeline.dispose };
  }

  const matching = await time(findOnly, megabytes * 1e6);
  const withLinking = await time(withLinks, megabytes * 1e5);
  const distinctMegabytes = round(Buffer.byteLength(texts.join("")) / 1e6);
  console.log(JSON.stringify({ names, distinctMegabytes, matching, withLinking }));
}

async function score(files) {
  await buildKnowledgeBase(kb, readEntities(list));
  const knowledgeBase = openKnowledgeBase(kb);
  const finders = { anyCase: await findOnly(), withModelRules: await findOnly({ anyCase: false }) };
  for (const file of files) {
    const documents = await readDocuments(file);
    for (const isLowered of [false, true]) {
      for (const [rules, { find }] of Object.entries(finders)) {
        let [right, found, gold, listed, listedRight] = [0, 0, 0, 0, 0];
        for (const { text, entities } of documents) {
          // "İ" would grow, and move the offsets.
          const mentions = await find(isLowered ? text.replace(/[^İ]+/g, (run) => run.toLowerCase()) : text);
          const spans = new Set(mentions.map(({ start, end }) => `${start} ${end}`));
          found += spans.size;
          for (const { start, end, text } of entities) {
            const [isFound, isListed] = [spans.has(`${start} ${end}`), knowledgeBase.hasAlias(text)];
            [gold, right] = [gold + 1, right + isFound];
            [listed, listedRight] = [listed + isListed, listedRight + (isFound && isListed)];
          }
        }
        const [precision, recall, listedRecall] = [right / found, right / gold, listedRight / listed].map(
          (share) => round(100 * share),
        );
        console.log(JSON.stringify({ file, isLowered, rules, precision, recall, listedRecall, found }));
      }
    }
  }
  knowledgeBase.close();
  for (const { dispose } of Object.values(finders)) await dispose();
}

await (mode === "speed" ? speed : score)(rest);
