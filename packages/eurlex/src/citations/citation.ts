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
