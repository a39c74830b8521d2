import type { Document, Span } from "@nomen/core";
import { readingView, readSentences } from "@nomen/tokenization";

/** A piece of a document as it reads, without its line wrapping and markup. */
export interface Passage {
  text: string;
  /** In `text`. */
  words: Span[];
  /** From a span of `text` to the document's, and back. */
  locate(span: Span): Span;
  find(span: Span): Span;
}

/** With the examples it fits the context that local servers have by default, which some cut without a word. */
const LONGEST = 1000;

/** Runs of whole sentences, of at most `length` characters unless they are one. Only a very long sentence is cut. */
export function splitPassages(document: Document, length: number = LONGEST): Passage[] {
  const view = readingView(document);
  const runs: Span[][] = [];
  for (const { offsets } of readSentences(document)) {
    const words = offsets.map(view.find);
    const last = runs.at(-1);
    if (!last || words.at(-1)!.end - last[0]!.start > length) runs.push([]);
    for (const word of words) {
      const run = runs.at(-1)!;
      if (run.length > 0 && word.end - run[0]!.start > LONGEST) runs.push([word]);
      else run.push(word);
    }
  }
  return runs.map((words) => {
    const offset = words[0]!.start;
    const move = ({ start, end }: Span, by: number): Span => ({ start: start + by, end: end + by });
    return {
      text: view.text.slice(offset, words.at(-1)!.end).replaceAll("\f", "\n"),
      words: words.map((word) => move(word, -offset)),
      locate: (span) => view.locate(move(span, offset)),
      find: (span) => move(view.find(span), -offset),
    };
  });
}
