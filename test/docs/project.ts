import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { readLabelledDocuments } from "@nomen/datasets";
import { buildKnowledgeBase, readEntities } from "@nomen/knowledge";
import { exportRecogniser } from "@nomen/recognition";
import { toLines } from "../../apps/trainer/test/command.js";
import { ITEMS } from "../../packages/knowledge/test/wikidata.js";
import { writeTinyEncoder } from "../../packages/recognition/test/tiny-encoder.js";
import { trainTiny } from "../../packages/recognition/test/training.js";
import { ROOT, read, within } from "./pages.js";

const ENCODERS = [
  "FacebookAI/roberta-base",
  "FacebookAI/roberta-large",
  "google-bert/bert-base-uncased",
  "sentence-transformers/all-MiniLM-L6-v2",
];

/** What the examples import beside our packages, and a package that has it. */
const LIBRARIES = {
  "@tensorflow/tfjs-core": "packages/runtime",
  "@huggingface/transformers": "packages/recognition",
  "@types/node": ".",
};

/** Keeps an example from the network, and from the caches of whoever runs the tests. */
export const environmentOf = (project: string): Record<string, string> => ({
  HF_HUB_OFFLINE: "1",
  HF_HOME: join(project, "hub"),
  NOMEN_CACHE: join(project, "cache"),
  NOMEN_DATA: join(project, "data"),
});

/** A reader's folder, with the files that the examples name, and tiny models in its cache of the hub. */
export async function createProject(folder: string): Promise<string> {
  const at = (name: string): string => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    return join(folder, name);
  };
  const onHub = (name: string): string => {
    const [cache, commit] = [`hub/hub/models--${name.replace("/", "--")}`, "0".repeat(40)];
    writeFileSync(at(`${cache}/refs/main`), commit);
    return at(`${cache}/snapshots/${commit}`);
  };
  const copy = (from: string, to: string): void => cpSync(from, to, { recursive: true });

  for (const place of within("packages"))
    symlinkSync(join(ROOT, place), at(place.replace("packages", "node_modules/@nomen")));
  for (const [name, owner] of Object.entries(LIBRARIES))
    symlinkSync(join(ROOT, owner, "node_modules", name), at(`node_modules/${name}`));
  copy(join(ROOT, "examples/data"), at("examples/data"));

  const incidents = await readLabelledDocuments(at("examples/data/incidents.conll"));
  const words = new Set(incidents.flatMap(({ text }) => text.match(/\w+|\S/g)!));
  const vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ...words];
  const encoder = await writeTinyEncoder(at("models/bert-base-cased"), { vocabulary, masked: true });
  for (const name of ENCODERS) copy(encoder, onHub(name));

  // What one guide makes and the others use.
  await trainTiny(encoder, { recipe: "plain", train: incidents, epochs: 5, out: at("out/model") });
  await exportRecogniser({ model: at("out/model"), out: at("out/exported") });
  await buildKnowledgeBase(at("out/catalogue.kb"), readEntities(at("examples/data/catalogue.jsonl")));
  copy(at("out/model"), onHub("dslim/bert-base-NER"));

  const labelled = read("examples/data/incidents-test.conll");
  const linked = toLines(
    ["planet", "metal"].map((id) => ({
      text: `Mercury is a ${id}.`,
      entities: [{ start: 0, end: 7, link: { id } }],
    })),
  );
  const files = {
    "labelled.conll": labelled,
    "held-out.conll": labelled,
    "data/crossner/music/test.txt": labelled,
    "linked.jsonl": linked,
    "held-out.jsonl": linked,
    "companies.csv": "id,name\nC1,Acme Robotics Ltd\n",
    "report.txt": read("examples/data/unseen.txt"),
    "reports.txt": incidents.map(({ text }) => text).join("\n"),
    "latest-all.json.gz": gzipSync(toLines(ITEMS)),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(at(name), content);
  copy(join(ROOT, "packages/knowledge/test/fixtures/dump-multistream.xml.bz2"), at("enwiki-1.xml.bz2"));
  return folder;
}
