import type { Document, Mention } from "@nomen/core";
import { openKnowledgeBase } from "@nomen/knowledge";
import { loadLinker } from "@nomen/linking";
import { loadRecogniser } from "@nomen/recognition";
import { addKnownMentions } from "./known-mentions.js";
import { checkOptions, type PipelineOptions } from "./options.js";

/** The pipeline's work, on the thread that calls it. */
export interface Annotator {
  /** The entity types that its recogniser finds, sorted. */
  readonly types: readonly string[];
  annotateAll(
    documents: Iterable<Document> | AsyncIterable<Document>,
    options?: { signal?: AbortSignal },
  ): AsyncIterable<Document & { entities: Mention[] }>;
  dispose(): void;
}

export async function openAnnotator(options: PipelineOptions): Promise<Annotator> {
  checkOptions(options);
  const { model, kb, linker: folder, wordVectors, threshold, top, aliases, onWarning, ...shared } = options;
  const closers: (() => void)[] = [];
  const dispose = (): void => {
    for (const close of closers.splice(0).reverse()) close();
  };

  try {
    // The quickest comes first, so that a slip in its path costs no download.
    const knowledgeBase = kb === undefined ? undefined : openKnowledgeBase(kb);
    closers.push(() => knowledgeBase?.close());
    const linker =
      knowledgeBase && (await loadLinker({ ...shared, knowledgeBase, folder, wordVectors, onWarning }));
    closers.push(() => linker?.dispose());
    const recogniser = await loadRecogniser(model, shared);
    closers.push(() => recogniser.dispose());

    return {
      types: recogniser.types,
      async *annotateAll(documents, { signal } = {}) {
        for await (const found of recogniser.predictAll(documents, { signal })) {
          const document = aliases ? addKnownMentions(found, knowledgeBase!) : found;
          yield linker ? await linker.link(document, { threshold, top, signal }) : document;
        }
      },
      dispose,
    };
  } catch (error) {
    dispose();
    throw error;
  }
}
