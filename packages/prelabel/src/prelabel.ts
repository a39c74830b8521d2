import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { type Document, describeDocument, type Mention, NomenError } from "@nomen/core";
import { cacheFolder } from "@nomen/io";
import { pMapIterable } from "p-map";
import { alignAnswer } from "./align.js";
import { openCache } from "./cache.js";
import { Chat, type Outcome } from "./chat.js";
import { Endpoint } from "./endpoint.js";
import { checkOptions, type PrelabelCounts, type PrelabelOptions } from "./options.js";
import { type Passage, splitPassages } from "./passages.js";
import { type Message, writePrompt } from "./prompt.js";

type Inputs = Iterable<string | Document> | AsyncIterable<string | Document>;

/** A document's passages come in turn, and then one part without a passage, which ends it. */
interface Part {
  document: Document;
  passage?: Passage;
}

/** When so many passages fail before any succeeds, the fault lies with the model or the settings. */
const MOST_FIRST_FAULTS = 5;
/** How many answers may wait behind a slow one, for each request that may be under way. */
const READ_AHEAD = 16;

/**
 * Each document in turn, with the entities that a large model finds, and `meta.labelledBy` set to "model:NAME". One for
 * which the model gave no usable answer has neither, so that nothing learns from it that it has no entities.
 */
export async function* prelabel(inputs: Inputs, options: PrelabelOptions): AsyncGenerator<Document, void> {
  if (typeof inputs === "string") throw new TypeError("expected a list of texts");
  checkOptions(options);
  const {
    model,
    concurrency = 4,
    cache: folder = join(cacheFolder(), "prelabel"),
    onProgress,
    onWarning,
  } = options;
  const endpoint = new Endpoint(options);
  const { types, messages } = writePrompt(options);
  const chat = new Chat(endpoint, types, options);
  const cache = folder === false ? undefined : await openCache(folder);
  const life = new AbortController();
  const signal = AbortSignal.any(options.signal ? [life.signal, options.signal] : [life.signal]);
  setMaxListeners(0, signal);
  const dropped = { notInText: 0, unknownType: 0, conflicting: 0 };
  const counts: PrelabelCounts = { documents: 0, unlabelled: 0, sent: 0, cached: 0, entities: 0, dropped };

  async function answer({ text }: Passage): Promise<Outcome> {
    signal.throwIfAborted();
    const asked: Message[] = [...messages, { role: "user", content: text }];
    const question = [endpoint.name, model, asked];
    const entities = await cache?.read(question);
    counts[entities ? "cached" : "sent"]++;
    if (entities) return { entities };
    const outcome = await chat.ask(asked, signal);
    if ("entities" in outcome) await cache?.write(question, outcome.entities);
    return outcome;
  }

  const answered = pMapIterable(
    partsOf(inputs),
    async (part) => ({ ...part, outcome: part.passage && (await answer(part.passage)) }),
    { concurrency, backpressure: READ_AHEAD * concurrency },
  );
  let entities: Mention[] | undefined = [];
  /** Undefined once a passage has succeeded. */
  let firstFaults: string[] | undefined = [];
  const giveUp = (fault: string): NomenError =>
    new NomenError("SERVICE_FAILED", `${model} labels nothing: ${fault}`);
  try {
    for await (const { document, passage, outcome } of answered) {
      if (!passage || !outcome) {
        counts.documents++;
        counts.entities += entities?.length ?? 0;
        if (!entities) counts.unlabelled++;
        onProgress?.(structuredClone(counts));
        const { entities: _, labelledTypes, ...bare } = document;
        yield entities
          ? {
              ...bare,
              entities,
              labelledTypes: [...types],
              meta: { ...bare.meta, labelledBy: `model:${model}` },
            }
          : bare;
        entities = [];
      } else if ("fault" in outcome) {
        if (firstFaults?.push(outcome.fault) === MOST_FIRST_FAULTS) throw giveUp(outcome.fault);
        if (entities)
          onWarning?.(`${describeDocument(document, counts.documents)} is left unlabelled: ${outcome.fault}`);
        entities = undefined;
      } else {
        firstFaults = undefined;
        for (const { type, ...span } of alignAnswer(passage, outcome.entities, types, dropped)) {
          const { start, end } = passage.locate(span);
          entities?.push({ start, end, text: document.text.slice(start, end), type });
        }
      }
    }
    if (firstFaults?.[0]) throw giveUp(firstFaults[0]);
  } finally {
    life.abort();
  }
}

async function* partsOf(inputs: Inputs): AsyncGenerator<Part> {
  for await (const input of inputs) {
    const document = typeof input === "string" ? { text: input } : input;
    if (typeof document?.text !== "string")
      throw new TypeError("expected a string, or a document with a text");
    for (const passage of splitPassages(document)) yield { document, passage };
    yield { document };
  }
}
