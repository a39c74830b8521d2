import type { Span } from "@nomen/core";

export interface PlainCopy {
  text: string;
  /** Where a span of the copy lies in the original. */
  locate(span: Span): Span;
}

/** What word processors and PDFs leave in a text: soft hyphens, blanks of no width, accents apart from their letters. */
const UNSEEN = /[\u00ad\u200b\u2060\ufeff]|[\u0300-\u036f]/;
const UNSEEN_OR_ACCENTED = /[\u00ad\u200b\u2060\ufeff]|[A-Za-z][\u0300-\u036f]/g;

/** The text as a reader sees it, with one kind of space, hyphen and line break. */
export function plainCopy(original: string): PlainCopy {
  const sameLength = original
    .replace(/[\u00a0\u2007\u2009\u202f]/g, " ")
    .replace(/[\u2010-\u2013\u2212]/g, "-")
    .replace(/\r\n?/g, (ending) => (ending.length === 2 ? " \n" : "\n"));
  if (!UNSEEN.test(sameLength)) return { text: sameLength, locate: ({ start, end }) => ({ start, end }) };

  const isDropped = new Uint8Array(original.length);
  const text = sameLength.replace(UNSEEN_OR_ACCENTED, (found: string, index: number) => {
    const kept = found.length === 1 ? "" : found.normalize("NFC");
    if (kept.length < found.length) isDropped[index + kept.length] = 1;
    return kept;
  });
  const origins = Uint32Array.from(isDropped.keys()).filter((index) => !isDropped[index]);
  return {
    text,
    locate({ start, end }) {
      const last = origins[end - 1]!;
      const hasAccent = isDropped[last + 1] && /\p{M}/u.test(original[last + 1]!);
      return { start: origins[start]!, end: last + (hasAccent ? 2 : 1) };
    },
  };
}
