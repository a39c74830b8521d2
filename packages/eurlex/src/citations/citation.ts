import type { Span } from "@nomen/core";

export type ActType = "regulation" | "directive" | "decision";

/** A citation on its way to becoming a mention. */
export interface Citation extends Span {
  type: ActType | "treaty-article" | "case";
  /** The CELEX id, or null when the text does not settle it. */
  id: string | null;
  /** The id that EUR-Lex files the document under, where that is another: the first of joined cases. */
  filedUnder?: string;
  /** Whether it shares a noun with the citation before it. */
  continuesList?: boolean;
}

/** In order of place, without those that overlap an earlier or longer one. */
export function withoutOverlaps<Found extends Span>(spans: Found[]): Found[] {
  let end = 0;
  return spans
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter((span) => {
      if (span.start < end) return false;
      end = span.end;
      return true;
    });
}

/** All of `kept`, and the `others` that overlap none of them. Both lists, and the result, are in order of place. */
export function fillGaps<Found extends Span>(kept: readonly Found[], others: readonly Found[]): Found[] {
  const merged: Found[] = [];
  let next = 0;
  for (const other of others) {
    while (next < kept.length && kept[next]!.end <= other.start) merged.push(kept[next++]!);
    if (other.end <= (kept[next]?.start ?? Infinity)) merged.push(other);
  }
  return merged.concat(kept.slice(next));
}
