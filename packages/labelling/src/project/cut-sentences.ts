import type { Document, Span } from "@nomen/core";
import { alignEntities, documentInView, readingView, segmentDocument } from "@nomen/tokenization";
import type { Mark } from "../views.js";

export interface CutSentence {
  text: string;
  /** If the document has its own. */
  words?: Span[];
  entities?: Mark[];
}

/** A log or a list may have no sentence ends, and nobody labels a page at a glance. */
const MOST_WORDS = 150;

/** A document's sentences, each with offsets of its own. Sentences that an entity crosses are joined. */
export function cutSentences(given: Document, warn: (message: string) => void): CutSentence[] {
  // A sentence on its own would have lost the layout that its markup needs.
  const document = given.markup || given.blocks ? documentInView(given, readingView(given)) : given;
  const read = segmentDocument(document).map(({ offsets }) => offsets);
  const pending = document.entities && alignEntities(document, read.flat(), warn, { nested: true }).reverse();

  const sentences: CutSentence[] = [];
  let words: Span[] = [];
  let entities: Mark[] = [];
  let coveredUpTo = 0;
  for (const sentence of read) {
    for (const word of sentence) {
      words.push(word);
      while (pending?.length && pending.at(-1)!.start < word.end) {
        entities.push(toMark(pending.pop()!));
        coveredUpTo = Math.max(coveredUpTo, entities.at(-1)!.end);
      }
      if (coveredUpTo > word.end || (word !== sentence.at(-1) && words.length < MOST_WORDS)) continue;
      const { start } = words[0]!;
      const move = <T extends Span>(span: T): T => ({
        ...span,
        start: span.start - start,
        end: span.end - start,
      });
      sentences.push({
        // SQLite's text holds neither half a character nor a NUL. What stands for them is as long.
        text: document.text.slice(start, word.end).toWellFormed().replaceAll("\0", "\uFFFD"),
        words: document.words && words.map(move),
        entities: pending && entities.map(move),
      });
      [words, entities] = [[], []];
    }
  }
  return sentences;
}

/** Leaves out whatever only a prediction has. */
export function toMark({ start, end, type, link }: Mark): Mark {
  if (!link) return { start, end, type };
  return {
    start,
    end,
    type,
    link: { id: link.id, ...(link.id !== null && link.title && { title: link.title }) },
  };
}
