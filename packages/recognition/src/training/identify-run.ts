import type { Document, LabelledSpan } from "@nomen/core";
import { digestOf, type Identity } from "@nomen/runtime";
import type { Domain } from "../data/domains.js";
import type { Settings } from "../recipes/settings.js";

interface Run {
  target: Domain;
  sources: readonly Domain[];
  dev: readonly Document[] | undefined;
  settings: Settings;
  /** Their code cannot be compared, so only that they are there is. */
  hasOwnTagger: boolean;
  hasOwnKeys: boolean;
}

const spansOf = (entities: readonly LabelledSpan[] = []): unknown[] =>
  entities.map(({ start, end, type, inner }) => [start, end, type, ...spansOf(inner)]);

export function digestOfDomain({ sentences }: Domain): string {
  return digestOf(
    sentences.map(({ words, entities, labelledTypes }) => [
      words,
      spansOf(entities),
      ...(labelledTypes ? [labelledTypes] : []),
    ]),
  );
}

/** Only what training reads counts, so a file may be moved or saved again between a run and its resumption. */
export function identifyRun({
  target,
  sources,
  dev = [],
  settings,
  hasOwnTagger,
  hasOwnKeys,
}: Run): Identity {
  return {
    kind: "recogniser",
    inputs: {
      "the training set": digestOfDomain(target),
      "the sources": digestOf(sources.map(digestOfDomain)),
      "the dev set": digestOf(
        dev.map(({ text, entities, words, sentences, labelledTypes }) => [
          text,
          spansOf(entities),
          words,
          sentences,
          ...(labelledTypes ? [labelledTypes] : []),
        ]),
      ),
      "the tagger": hasOwnTagger ? "custom" : "built in",
      "the key generator": hasOwnKeys ? "custom" : "built in",
    },
    settings,
    derived: {},
  };
}
