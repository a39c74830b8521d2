import { InputError } from "@nomen/core";
import { readAidaEntities } from "@nomen/datasets/internal";
import { readEurovoc } from "@nomen/eurlex";
import {
  type BuildOptions,
  type BuildSummary,
  type Columns,
  type Entity,
  readEntities,
  readWikipedia,
} from "@nomen/knowledge";
import type { Context } from "../context.js";
import { print, printJson } from "../output.js";

/** The flags that `kb build` and `kb add` share. */
export interface SourceFlags {
  entities?: string;
  columns?: Columns;
  format?: "jsonl" | "csv" | "tsv" | "names";
  wikipedia?: string;
  eurovoc?: string;
  language?: string;
  aida?: string;
  json?: boolean;
}

type Write = (file: string, entities: AsyncIterable<Entity>, options: BuildOptions) => Promise<BuildSummary>;

/** A list has no known length to draw a bar for. */
const ENTITIES_PER_MESSAGE = 200_000;

/** Feeds `write` from the source that the flags name, and prints what it did. */
export async function writeFromSource(
  write: Write,
  verb: string,
  file: string,
  flags: SourceFlags,
  context: Context,
): Promise<void> {
  const { status, signal } = context;
  const started = performance.now();
  let said = 0;
  const summary = await write(file, openSource(flags, context), {
    signal,
    onProgress({ entities }) {
      if (flags.wikipedia !== undefined || entities < said + ENTITIES_PER_MESSAGE) return;
      said = entities;
      status.say(`read ${count(entities)} entities`);
    },
  });
  if (summary.openLinks > 0) {
    status.warn(
      `links to ids that ${file} lacks: ${count(summary.openLinks)}; they take effect if those are added`,
    );
  }
  status.summariseWarnings();
  if (flags.json) return printJson({ file, ...summary, seconds: (performance.now() - started) / 1000 });
  const entities = `${count(summary.entities)} ${summary.entities === 1 ? "entity" : "entities"}`;
  await print(
    `${verb} ${entities} with ${count(summary.names)} name${summary.names === 1 ? "" : "s"} to ${file}\n`,
  );
}

function count(number: number): string {
  return number.toLocaleString("en");
}

function openSource(flags: SourceFlags, { status, signal }: Context): AsyncIterable<Entity> {
  const { entities, columns, format, wikipedia, eurovoc, language, aida } = flags;
  const onWarning = (message: string): void => status.warn(message);
  if (entities !== undefined) {
    return readEntities(entities, { columns, format: format === "tsv" ? "csv" : format, onWarning, signal });
  }
  if (wikipedia !== undefined) {
    return readWikipedia(wikipedia, {
      onWarning,
      signal,
      onProgress({ stage, done, total }) {
        if (total === undefined) return;
        if (stage === "reading")
          status.advance("reading the dump", done, total, `of ${Math.ceil(total / 1e6)} MB`);
        else status.advance("collecting articles", done, total);
      },
    });
  }
  if (eurovoc !== undefined) return readEurovoc(eurovoc, { language, signal });
  if (aida !== undefined) return readAida(aida);
  throw new InputError(
    "BAD_USAGE",
    "say where the entities are: --entities, --wikipedia, --eurovoc or --aida",
  );
}

async function* readAida(folder: string): AsyncGenerator<Entity> {
  for (const entity of await readAidaEntities(folder)) yield { ...entity };
}
