import type { Document, Mention } from "@nomen/core";
import { openKnowledgeBase } from "@nomen/knowledge";
import { type Linker, type LinkOptions, loadLinker } from "@nomen/linking";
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
  /** Links the documents' own mentions. Only with a knowledge base. */
  linkAll?: Annotator["annotateAll"];
  dispose(): void;
}

export async function openAnnotator(options: PipelineOptions): Promise<Annotator> {
  checkOptions(options);
  const {
    model,
    kb,
    linker: folder,
    wordVectors,
    threshold,
    top,
    aliases,
    citations,
    onWarning,
    ...shared
  } = options;
  const addCitations = citations ? (await import("./add-citations.js")).addCitations : undefined;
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
          const cited = addCitations?.(found) ?? found;
          const document = aliases ? addKnownMentions(cited, knowledgeBase!) : cited;
          yield linker ? await linkUnsettled(document, linker, { threshold, top, signal }) : document;
        }
      },
      linkAll:
        linker && ((documents, { signal } = {}) => linker.linkAll(documents, { threshold, top, signal })),
      dispose,
    };
  } catch (error) {
    dispose();
    throw error;
  }
}

/** A citation's number is surer than any linker. */
async function linkUnsettled(
  document: Document & { entities: Mention[] },
  linker: Linker,
  options: LinkOptions,
): Promise<Document & { entities: Mention[] }> {
  const unsettled = document.entities.filter(({ link }) => !link?.id);
  const linked = (await linker.link({ ...document, entities: unsettled }, options)).entities.values();
  return {
    ...document,
    entities: document.entities.map((mention) => (mention.link?.id ? mention : linked.next().value!)),
  };
}
