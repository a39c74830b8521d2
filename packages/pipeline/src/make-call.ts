import { on } from "node:events";
import { MessageChannel, type Worker } from "node:worker_threads";
import type { Document, Mention } from "@nomen/core";
import type { FromCall, Job, ToCall, ToWorker } from "./messages.js";
import { unpackError } from "./packed-error.js";

export type Inputs = Iterable<string | Document> | AsyncIterable<string | Document>;

/** The caller's end of a call. `stops` are signals, any of which ends it at once with its reason. */
export async function* makeCall(
  worker: Worker,
  job: Job,
  inputs: Inputs,
  stops: readonly AbortSignal[],
): AsyncGenerator<Document & { entities: Mention[] }> {
  // A string is iterable too, so the compiler lets it through.
  if (typeof inputs === "string") throw new TypeError("expected a list of texts; use annotate for one text");
  for (const signal of stops) signal.throwIfAborted();
  const { port1: port, port2 } = new MessageChannel();
  const tell = (message: ToCall): void => port.postMessage(message);
  const source = toDocuments(inputs);
  const unanswered: Document[] = [];
  let sourceFailure: { error: unknown } | undefined;

  async function feed(): Promise<void> {
    try {
      const { value } = await source.next();
      if (!value) return tell({ kind: "input" });
      const { id, text, words, sentences } = value;
      const entities = job === "link" ? value.entities?.map(toBareMention) : undefined;
      tell({ kind: "input", document: { id, text, entities, words, sentences } });
      unanswered.push(value);
    } catch (error) {
      // What was read before it is still answered.
      sourceFailure = { error };
      tell({ kind: "input" });
    }
  }

  const stopping = new AbortController();
  const { signal } = stopping;
  const stop = (event: Event): void => {
    stopping.abort((event.target as AbortSignal).reason);
    port.close();
  };
  for (const each of stops) each.addEventListener("abort", stop);
  try {
    worker.postMessage({ kind: "call", job, port: port2 } satisfies ToWorker, [port2]);
    for await (const [message] of on(port, "message", { signal }) as AsyncIterable<[FromCall]>) {
      signal.throwIfAborted();
      if (message.kind === "done") break;
      if (message.kind === "failed") throw unpackError(message.error);
      if (message.kind === "hungry") {
        // Not awaited: the source may be waiting for a result that is on its way.
        void feed();
        continue;
      }
      // A stream that its reader has dropped must not keep the process alive.
      port.unref();
      yield { ...unanswered.shift()!, entities: message.entities };
      port.ref();
      tell({ kind: "taken" });
    }
    if (sourceFailure) throw sourceFailure.error;
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    for (const each of stops) each.removeEventListener("abort", stop);
    port.close();
    // Not awaited: it queues behind a read that may never end.
    source.return().catch(() => {});
  }
}

/** What a linker reads. The caller's own fields may not be fit to copy to another thread. */
function toBareMention({ start, end, text, type, candidates }: Mention): Mention {
  return { start, end, text, type, candidates: candidates?.map(({ id, prior }) => ({ id, prior })) };
}

async function* toDocuments(inputs: Inputs): AsyncGenerator<Document, void> {
  for await (const input of inputs) {
    const document = typeof input === "string" ? { text: input } : input;
    if (typeof document?.text !== "string")
      throw new TypeError("expected a string, or a document with a text");
    yield document;
  }
}
