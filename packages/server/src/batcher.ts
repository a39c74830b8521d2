import type { Document } from "@nomen/core";
import type { AnnotatedDocument, Pipeline } from "@nomen/pipeline";

/** About one pass of the encoder. More would be no faster, and would hold back the first answers. */
const BATCH_CHARACTERS = 3500;

interface Request {
  document: Document;
  signal: AbortSignal;
  resolve(result: AnnotatedDocument): void;
  reject(error: unknown): void;
}

/**
 * Gives the model one batch at a time. Texts that arrive meanwhile make the next, so a lone request waits for
 * nothing, and a crowd shares its passes.
 */
export class Batcher {
  readonly #pipeline: Pick<Pipeline, "annotateAll">;
  readonly #waiting = new Set<Request>();
  #isRunning = false;

  constructor(pipeline: Pick<Pipeline, "annotateAll">) {
    this.#pipeline = pipeline;
  }

  /** A text whose signal aborts leaves the queue, and a batch stops once nobody waits for it. */
  annotate(document: Document, signal: AbortSignal): Promise<AnnotatedDocument> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const request = { document, signal, resolve, reject };
      signal.addEventListener("abort", () => {
        this.#waiting.delete(request);
        reject(signal.reason);
      });
      this.#waiting.add(request);
      if (!this.#isRunning) void this.#runAll();
    });
  }

  async #runAll(): Promise<void> {
    this.#isRunning = true;
    while (this.#waiting.size > 0) await this.#run(this.#takeBatch());
    this.#isRunning = false;
  }

  #takeBatch(): Request[] {
    const batch: Request[] = [];
    let characters = 0;
    for (const request of this.#waiting) {
      characters += request.document.text.length;
      if (batch.length > 0 && characters > BATCH_CHARACTERS) break;
      this.#waiting.delete(request);
      batch.push(request);
    }
    return batch;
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
      for await (const result of this.#pipeline.annotateAll(documents, { signal: deserted.signal }))
        unanswered.shift()!.resolve(result);
    } catch (error) {
      if (batch.length === 1) return batch[0]!.reject(error);
      // One text's failure is not its neighbours'.
      for (const request of unanswered) if (!request.signal.aborted) await this.#run([request]);
    }
  }
}
