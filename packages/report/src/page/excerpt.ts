import type { Document, Span } from "@nomen/core";

/** Characters kept on each side of an error. */
const REACH = 160;
/** A span may be a whole document. */
const LONGEST_PART = 400;

const SENTENCES = new Intl.Segmenter("en", { granularity: "sentence" });

export interface Part {
  text: string;
  isGold: boolean;
  isPredicted: boolean;
}

/** Leaves out half of a character that a cut has left at either end. */
function slice(text: string, start: number, end: number): string {
  return text.slice(start, end).replace(/^\p{Cs}|\p{Cs}$/gu, "");
}

export function shorten(text: string): string {
  if (text.length <= LONGEST_PART) return text;
  return `${slice(text, 0, REACH)} … ${slice(text, text.length - REACH, text.length)}`;
}

/** The document's own sentence, or else the one that Unicode's rules find nearby. */
function sentenceAt({ text, sentences }: Document, offset: number): Span {
  const own = sentences?.find(({ start, end }) => start <= offset && offset < end);
  if (own) return own;
  const from = Math.max(0, offset - 2 * REACH);
  const found = SENTENCES.segment(text.slice(from, offset + 2 * REACH)).containing(offset - from);
  const start = found ? from + found.index : offset;
  return { start, end: start + (found?.segment.trimEnd().length ?? 0) };
}

/** The sentence of an error, cut wherever its gold or its predicted span begins or ends. */
export function excerpt(document: Document, gold: Span | undefined, predicted: Span | undefined): Part[] {
  const edges = [gold, predicted].flatMap((span) => (span ? [span.start, span.end] : []));
  const [first, last] = [Math.min(...edges), Math.max(...edges)];
  const [opening, closing] = [
    sentenceAt(document, first).start,
    Math.max(last, sentenceAt(document, last - 1).end),
  ];
  const [from, to] = [Math.max(opening, first - REACH), Math.min(closing, last + REACH)];

  const cuts = [...new Set([from, ...edges, to])].sort((left, right) => left - right);
  const holds = (span: Span | undefined, offset: number): boolean =>
    span !== undefined && span.start <= offset && offset < span.end;
  const parts = cuts.slice(0, -1).map((start, i) => ({
    text: shorten(slice(document.text, start, cuts[i + 1]!)),
    isGold: holds(gold, start),
    isPredicted: holds(predicted, start),
  }));
  if (from > opening) parts[0]!.text = `…${parts[0]!.text}`;
  if (to < closing) parts.at(-1)!.text += "…";
  return parts;
}
