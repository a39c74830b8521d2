import { type Document, InputError, type LabelledSentence } from "@nomen/core";
import { describeDocument, originOf } from "@nomen/core/internal";
import type { Encoder } from "@nomen/encoders";
import { labelSentences } from "@nomen/tokenization/internal";
import { windowsOf } from "./pieces.js";
import type { Domain } from "./tagger.js";

export type Warn = (message: string) => void;

function typesOf(items: readonly { entities?: readonly { type: string }[] }[]): string[] {
  return [...new Set(items.flatMap(({ entities = [] }) => entities.map(({ type }) => type)))].sort();
}

/** The labelled sentences of some documents. `name` is what to call them all in a message. */
export function readDomain(
  role: Domain["role"],
  documents: readonly Document[],
  name: string,
  warn: Warn,
): Domain {
  const unlabelled = documents.filter(({ entities }) => !entities).length;
  if (unlabelled > 0)
    warn(`${unlabelled} of the documents in ${name} have no list of entities, and are left out`);
  const sentences = documents.flatMap((document, index) =>
    document.entities
      ? labelSentences(document, (message) => warn(`${describeDocument(document, index)}: ${message}`))
      : [],
  );
  const types = typesOf(sentences);
  if (types.length === 0) {
    const file = documents[0] && originOf(documents[0])?.file;
    throw new InputError("NO_ENTITIES", `${name} has no labelled entity to learn from`, { file });
  }
  return { role, sentences, types };
}

export function warnOfUnknownTypes(
  target: Domain,
  documents: readonly Document[],
  name: string,
  warn: Warn,
): void {
  const unknown = typesOf(documents).filter((type) => !target.types.includes(type));
  if (unknown.length === 0) return;
  warn(`${name} has types that the training set lacks, which will count as missed: ${unknown.join(", ")}`);
}

/** Cuts long sentences into overlapping windows, for this encoder's pieces. */
export function fitToWindows(domain: Domain, encoder: Encoder): Domain {
  return { ...domain, sentences: domain.sentences.flatMap((sentence) => cutSentence(sentence, encoder)) };
}

function cutSentence(sentence: LabelledSentence, encoder: Encoder): LabelledSentence[] {
  const { words, entities } = sentence;
  const across = (edge: number): (typeof entities)[number] | undefined =>
    entities.find(({ start, end }) => start < edge && edge < end);

  return windowsOf(encoder, words).flatMap((window) => {
    // Part of an entity would teach a wrong edge. The neighbouring window has it whole.
    const start = across(window.start)?.end ?? window.start;
    const end = across(window.end)?.start ?? window.end;
    if (start >= end) return [];
    return {
      words: words.slice(start, end),
      entities: entities
        .filter((entity) => entity.start >= start && entity.end <= end)
        .map((entity) => ({ ...entity, start: entity.start - start, end: entity.end - start })),
    };
  });
}
