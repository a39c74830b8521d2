import type { Document, Mention } from "@nomen/core";
import type { AnnotatedDocument, PipelineOptions } from "@nomen/pipeline";
import { checkOptions } from "@nomen/pipeline/internal";
import { groupDocuments } from "@nomen/recognition/internal";
import type { AnnotationTask, SharedSettings } from "./annotation-handler.js";
import type { ConnectOptions } from "./connect.js";
import { openDispatcher } from "./dispatcher.js";
import { shareFile } from "./shared-file.js";

/** A pipeline's options, less those that each worker chooses for itself. */
export interface QueueOptions
  extends ConnectOptions,
    Omit<PipelineOptions, "device" | "threads" | "onProgress" | "onWarning" | "signal"> {}

// How far reading runs ahead of the first missing result: enough to keep many workers busy past a long document.
const MOST_TASKS = 1000;
const MOST_CHARACTERS = 50_000_000;

interface Batch {
  documents: Document[];
  characters: number;
  entities: Promise<Mention[][]>;
}

/** Each document in turn, once, with the entities that a worker found. It waits for workers, and for the server. */
export async function* annotateOnQueue(
  inputs: Iterable<string | Document> | AsyncIterable<string | Document>,
  options: QueueOptions,
): AsyncIterable<AnnotatedDocument> {
  const { queue, password, signal, onWarning, ...given } = options;
  checkOptions(given);
  const dispatcher = await openDispatcher({ queue, password, signal, onWarning });
  const groups = groupDocuments(inputs, signal);
  const batches: Batch[] = [];
  let characters = 0;
  let sourceFailure: { error: unknown } | undefined;
  // What was read before a failure is still answered.
  const read = (): Promise<{ group?: Document[] }> =>
    groups.next().then(
      ({ value }) => ({ group: value }),
      (error: unknown) => {
        sourceFailure = { error };
        return {};
      },
    );

  try {
    const settings = await shareSettings(given);
    const send = (documents: Document[]): Batch => {
      const texts = documents.map(({ id, text, words, sentences }) => ({ id, text, words, sentences }));
      const task: AnnotationTask = { settings, documents: texts };
      const label = documents[0]!.id ?? "a document";
      const entities = dispatcher.run<Mention[][]>("annotate", label, task);
      // A failure is thrown in its turn.
      entities.catch(() => {});
      return { documents, entities, characters: texts.reduce((sum, { text }) => sum + text.length, 0) };
    };

    let next: ReturnType<typeof read> | undefined = read();
    while (next || batches.length > 0) {
      const hasRoom = batches.length < MOST_TASKS && characters < MOST_CHARACTERS;
      const event = await Promise.race([
        ...batches.slice(0, 1).map(({ entities }) => entities),
        ...(next && hasRoom ? [next] : []),
      ]);
      if (Array.isArray(event)) {
        const batch = batches.shift()!;
        characters -= batch.characters;
        yield* batch.documents.map((document, index) => ({ ...document, entities: event[index]! }));
      } else if (event.group) {
        batches.push(send(event.group));
        characters += batches.at(-1)!.characters;
        next = read();
      } else {
        next = undefined;
      }
    }
    if (sourceFailure) throw sourceFailure.error;
  } finally {
    // Not awaited: it queues behind a read that may never end.
    groups.return(undefined).catch(() => {});
    await dispatcher.close();
  }
}

async function shareSettings({
  model,
  kb,
  linker,
  wordVectors,
  ...rest
}: PipelineOptions): Promise<SharedSettings> {
  const files: SharedSettings["files"] = { model: await shareFile(model, { mayBeName: true }) };
  if (kb !== undefined) files.kb = await shareFile(kb);
  if (linker !== undefined) files.linker = await shareFile(linker);
  if (wordVectors !== undefined) files.wordVectors = await shareFile(wordVectors, { mayBeName: true });
  return { ...rest, files };
}
