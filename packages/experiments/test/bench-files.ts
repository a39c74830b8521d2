import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { documents, entitiesNamed, NAMES } from "../../linking/test/world.js";

const toLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** A tiny `acts` benchmark, in which the context tells the answer and the prior always favours music. */
export function writeBench(data) {
  mkdirSync(join(data, "eurlex-bench"), { recursive: true });
  const write = (part, records) =>
    writeFileSync(join(data, "eurlex-bench", `acts-${part}.jsonl`), toLines(records));
  write("kb", entitiesNamed(NAMES));
  for (const [seed, split] of ["train", "dev", "test"].entries()) {
    const rows = documents(split === "train" ? 3 : 12, { seed }).flatMap(({ text, entities }, index) =>
      entities.map(({ start, end, text: mention, link }) => ({
        doc: `${split} ${index}`,
        mention,
        left: text.slice(0, start),
        right: text.slice(end),
        candidates: entitiesNamed([mention]).map(({ id, popularity }) => [id, popularity / 7]),
        gold: link.id,
      })),
    );
    write(split, rows);
  }
  return data;
}

/** Each mention is `[answer, ...candidates]`, the best first. */
export function benchDocument(id, ...mentions) {
  const entities = mentions.map(([gold, ...ids]) => ({
    start: 0,
    end: 1,
    text: "x",
    type: "",
    link: { id: gold },
    candidates: ids.map((id, place) => ({ id, prior: 0.5 ** (place + 1) })),
    context: "",
  }));
  return { id, text: "x", entities };
}
