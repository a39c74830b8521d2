import { setImmediate, setTimeout } from "node:timers/promises";
import type { Document, Mention } from "@nomen/core";
import { loadRecogniser, type Recogniser, recogniseByName } from "@nomen/recognition";
import type { Component } from "../component.js";
import type { BuiltInOptions } from "../options.js";

/** Longer texts queue apart, and take turns with the others, so that a book does not hold up a sentence. */
const LONG_CHARACTERS = 10_000;
/** With this much waiting, a pass is full. */
const PASS_CHARACTERS = 3500;
/** Stands for a document's start and end pieces. */
const DOCUMENT_CHARACTERS = 10;
/** How long a pass that is not full waits for more. A caller on this thread cannot read during a pass. */
const PATIENCE_MS = { worker: 1, here: 10 };

export async function openRecogniser(
  options: BuiltInOptions,
): Promise<Pick<Component, "annotate"> & { types: readonly string[]; dispose(): Promise<void> }> {
  const recogniser = await (options.types
    ? recogniseByName(options.types, options)
    : loadRecogniser(options.model!, options));
  const patience = options.worker ? PATIENCE_MS.worker : PATIENCE_MS.here;
  const short = new Batcher(recogniser, patience);
  // Small parts cost some speed, which only a thread that takes calls while it computes has a use for.
  const long = new Batcher(recogniser, patience, options.worker ? short : undefined);
  return {
    types: recogniser.types,
    async annotate(document, { signal }) {
      const found = await (document.text.length > LONG_CHARACTERS ? long : short).predict(document, signal);
      return { ...document, entities: [...document.entities, ...found] };
    },
    async dispose() {
      await Promise.all([short.running, long.running]);
      recogniser.dispose();
    },
  };
}

interface Request {
  document: Document;
  signal: AbortSignal;
  resolve(found: Mention[]): void;
  reject(error: unknown): void;
}

/** The line in front of the model. Texts that arrive during one pass share the next, whoever sent them. */
export class Batcher {
  readonly #recogniser: Pick<Recogniser, "predictAll">;
  readonly #patience: number;
  readonly #waiting = new Set<Request>();
  readonly #pause: (() => Promise<void>) | undefined;
  /** Settles when the batch that is being gathered or read has its answers. */
  #turn: Promise<void> | undefined;
  /** Settles when the line is empty. */
  running: Promise<void> | undefined;

  /** Before each part of its texts, it lets one batch of `ahead` go by from start to end. */
  constructor(recogniser: Pick<Recogniser, "predictAll">, patience: number, ahead?: Batcher) {
    // Calls that came during the last part must join their line first.
    this.#pause = ahead && (() => setImmediate().then(() => ahead.#turn));
    this.#recogniser = recogniser;
    this.#patience = patience;
  }

  /** A text whose signal aborts leaves the line, and a batch stops once nobody waits for it. */
  predict(document: Document, signal: AbortSignal): Promise<Mention[]> {
    signal.throwIfAborted();
    let leave: () => void;
    return new Promise<Mention[]>((resolve, reject) => {
      const request = { document, signal, resolve, reject };
      leave = () => {
        this.#waiting.delete(request);
        reject(signal.reason);
      };
      signal.addEventListener("abort", leave);
      this.#waiting.add(request);
      this.running ??= this.#runAll();
    }).finally(() => signal.removeEventListener("abort", leave));
  }

  async #runAll(): Promise<void> {
    do {
      this.#turn = this.#gather().then((batch) => this.#run(batch));
      await this.#turn;
    } while (this.#waiting.size > 0);
    this.running = undefined;
  }

  /** Waits for as long as texts keep coming, or until they fill a pass. */
  async #gather(): Promise<Request[]> {
    for (let count = -1; ; ) {
      const batch: Request[] = [];
      let characters = 0;
      for (const request of this.#waiting) {
        if (characters >= PASS_CHARACTERS) break;
        characters += request.document.text.length + DOCUMENT_CHARACTERS;
        batch.push(request);
      }
      if (characters >= PASS_CHARACTERS || batch.length === count) {
        for (const request of batch) this.#waiting.delete(request);
        return batch;
      }
      count = batch.length;
      await setTimeout(this.#patience);
    }
  }

  async #run(batch: readonly Request[]): Promise<void> {
    const unanswered = [...batch];
    const deserted = new AbortController();
    const stopIfDeserted = (): void => {
      if (unanswered.every(({ signal }) => signal.aborted)) deserted.abort();
    };
    for (const { signal } of batch) signal.addEventListener("abort", stopIfDeserted);
    try {
      const documents = batch.map(({ document }) => document);
      const options = { signal: deserted.signal, pause: this.#pause };
      for await (const { entities } of this.#recogniser.predictAll(documents, options))
        unanswered.shift()!.resolve(entities);
    } catch (error) {
      if (batch.length === 1) return batch[0]!.reject(error);
      // One text's failure is not its neighbours'.
      for (const request of unanswered) if (!request.signal.aborted) await this.#run([request]);
    } finally {
      for (const { signal } of batch) signal.removeEventListener("abort", stopIfDeserted);
    }
  }
}
