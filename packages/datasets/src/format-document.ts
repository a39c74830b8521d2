import type { Document, Link, Span } from "@nomen/core";

/** A document as one JSON line, without the line break. Its fields always come in the same order. */
export function formatDocument(document: Document): string {
  return JSON.stringify({
    id: document.id,
    text: document.text,
    entities: document.entities?.map(({ start, end, text, type, confidence, link, candidates }) => ({
      start,
      end,
      text,
      type: type || undefined,
      confidence,
      link: link && fieldsOf(link),
      candidates: candidates?.map(({ id, prior }) => ({ id, prior })),
    })),
    words: document.words?.map(offsetsOf),
    sentences: document.sentences?.map(offsetsOf),
  });
}

function fieldsOf({ id, title, url, confidence, candidates }: Link): Link {
  return {
    id,
    title,
    url,
    confidence,
    candidates: candidates?.map(({ id, title, prior, score }) => ({ id, title, prior, score })),
  };
}

function offsetsOf({ start, end }: Span): Span {
  return { start, end };
}
