import type { Document } from "@nomen/core";
import type { KnowledgeBase } from "@nomen/knowledge";
import { lookUpIn } from "./candidates/candidate-source.js";
import { selectCandidates } from "./candidates/select-candidates.js";
import { Entries } from "./entries.js";
import { countDocument, Memory, sumCounts } from "./memory.js";

/** The baseline: each mention goes to its highest prior, with the counts of `train` mixed in as a linker does. */
export function linkByPrior(
  documents: readonly Document[],
  knowledgeBase: KnowledgeBase,
  train: readonly Document[],
): Document[] {
  const finder = { source: lookUpIn(knowledgeBase), entries: new Entries(knowledgeBase), limit: Infinity };
  const memory = new Memory(sumCounts(train.map((document) => countDocument(document, finder))));
  const selector = { ...finder, memory };
  return documents.map((document) => ({
    ...document,
    entities: selectCandidates(document.entities ?? [], selector).map(({ mention, options }) => ({
      ...mention,
      link: { id: options[0]?.id ?? null },
    })),
  }));
}
