import type { Document, Span } from "@nomen/core";

/** A document as one JSON line, without the line break. Its fields always come in the same order. */
export function formatDocument(document: Document): string {
  return JSON.stringify({
    id: document.id,
    text: document.text,
    entities: document.entities?.map(({ start, end, text, type, confidence }) => ({
      start,
      end,
      text,
      type,
      confidence,
    })),
    words: document.words?.map(offsetsOf),
    sentences: document.sentences?.map(offsetsOf),
  });
}

function offsetsOf({ start, end }: Span): Span {
  return { start, end };
}
