import { type Document, InputError, type Mention } from "@nomen/core";
import type { AnnotatedDocument, PipelineOptions } from "@nomen/pipeline";
import { checkOptions, mapInOrder } from "@nomen/pipeline/internal";
import { groupDocuments } from "@nomen/recognition";
import type { ConnectOptions } from "../connect.js";
import { openDispatcher } from "../dispatcher.js";
import { shareFile } from "../shared-file.js";
import type { AnnotationTask, SentOptions, SharedSettings } from "./annotation-handler.js";
import { type Checkpoint, openCheckpoint } from "./checkpoint.js";

/** A pipeline's options, less those that each worker chooses for itself, and those that are code. */
export interface QueueOptions extends ConnectOptions, SentOptions {
  /**
   * A file that keeps the results as they come, so that a later call with the same documents and options sends only
   * the rest. Remove it once you have stored the results.
   */
  checkpoint?: string;
  /** Hears how many documents' results came from the checkpoint, if any did. */
  onResume?: (documents: number) => void;
}

// How far reading runs ahead of the first missing result: enough to keep many workers busy past a long document.
const MOST_TASKS = 1000;
const MOST_CHARACTERS = 50_000_000;

/**
 * Each document in turn, once, with the entities that a worker found. It waits for workers, and for the server.
 * A document's `meta` stays on this machine.
 */
export async function* annotateOnQueue(
  inputs: Iterable<string | Document> | AsyncIterable<string | Document>,
  options: QueueOptions,
): AsyncIterable<AnnotatedDocument> {
  const { queue, password, signal, onWarning, checkpoint: file, onResume, ...given } = options;
  checkOptions(given);
  const code = (["tagger", "components"] as const).find((name) => (given as PipelineOptions)[name]);
  if (code)
    throw new InputError("BAD_SETTING", `${code} is code, which cannot be sent to workers; use loadPipeline`);

  const dispatcher = await openDispatcher({ queue, password, signal, onWarning });
  let checkpoint: Checkpoint | undefined;
  try {
    const settings = await shareSettings(given);
    if (file !== undefined) checkpoint = await openCheckpoint(file, settings, { onWarning, onResume });
    const annotate = async (documents: Document[]): Promise<AnnotatedDocument[]> => {
      const texts = documents.map(textOf);
      const found = (await checkpoint?.recall(texts)) ?? [];
      if (found.length < texts.length) {
        const task: AnnotationTask = { settings, documents: texts.slice(found.length) };
        found.push(
          ...(await dispatcher.run<Mention[][]>("annotate", task.documents[0]!.id ?? "a document", task)),
        );
      }
      return documents.map(({ labelledTypes, ...document }, index) => ({
        ...document,
        entities: found[index]!,
      }));
    };
    const sizeOf = (documents: Document[]): number =>
      Math.max(
        MOST_CHARACTERS / MOST_TASKS,
        documents.reduce((sum, { text }) => sum + text.length, 0),
      );
    const readAhead = { limit: MOST_CHARACTERS, sizeOf, signals: [signal] };
    for await (const documents of mapInOrder(groupDocuments(inputs, signal), annotate, readAhead)) {
      await checkpoint?.record(documents.map((document) => [textOf(document), document.entities]));
      yield* documents;
    }
  } finally {
    await Promise.all([dispatcher.close(), checkpoint?.close()]);
  }
}

/** What a pipeline reads. */
function textOf({ id, text, words, sentences, blocks, pages, markup }: Document): Document {
  return { id, text, words, sentences, blocks, pages, markup };
}

async function shareSettings({
  model,
  entityAdapter,
  rules,
  kb,
  linker,
  wordVectors,
  ...rest
}: SentOptions): Promise<SharedSettings> {
  const files: SharedSettings["files"] = {};
  if (model !== undefined) files.model = await shareFile(model, { mayBeName: true });
  if (entityAdapter !== undefined) files.entityAdapter = await shareFile(entityAdapter);
  if (rules !== undefined) files.rules = await shareFile(rules);
  if (kb !== undefined) {
    const { isRemoteKnowledgeBase } = await import("@nomen/knowledge");
    files.kb = isRemoteKnowledgeBase(kb) ? { path: kb } : await shareFile(kb);
  }
  if (linker !== undefined) files.linker = await shareFile(linker);
  if (wordVectors !== undefined) files.wordVectors = await shareFile(wordVectors, { mayBeName: true });
  return { ...rest, files };
}
