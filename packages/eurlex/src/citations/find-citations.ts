import type { Mention } from "@nomen/core";
import { celexUrl } from "../celex.js";
import { findActNouns } from "./act-nouns.js";
import { type Citation, withoutOverlaps } from "./citation.js";
import { findActs } from "./find-acts.js";
import { findCases } from "./find-cases.js";
import { plainCopy } from "./patterns.js";

export interface CitationOptions {
  /** The language of the pages that the URLs open, in two letters. "en" by default. */
  language?: string;
}

/**
 * The citations of EU law in an English, German or French text, in order and without overlap.
 * Their types are `regulation`, `directive`, `decision`, `treaty-article` and `case`.
 * A `link.id` is a CELEX id, or null where the text does not settle it and a linker might.
 */
export function findCitations(text: string, { language = "en" }: CitationOptions = {}): Mention[] {
  const plain = plainCopy(text);
  const nouns = findActNouns(plain);
  const citations: Citation[] = withoutOverlaps([...findActs(plain, nouns), ...findCases(plain)]);
  return citations.map(({ start, end, type, id, filedUnder }) => ({
    start,
    end,
    text: text.slice(start, end),
    type,
    link: id === null ? { id } : { id, url: celexUrl(filedUnder ?? id, language) },
  }));
}
