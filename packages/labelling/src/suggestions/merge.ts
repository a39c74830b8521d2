import type { Span } from "@nomen/core";
import { byPlace } from "@nomen/tokenization";
import { overlap } from "../overlap.js";
import type { Mark } from "../views.js";

/** The project's type of that name, in whatever case. */
export function matchType(name: string, types: readonly string[]): string | undefined {
  return types.includes(name) ? name : types.find((type) => type.toLowerCase() === name.toLowerCase());
}

/**
 * One set of marks from several, the surest source first. A mark gives way to any of an earlier source that it
 * overlaps. One whose type the project lacks takes that of another source's mark on the same words, or has none.
 */
export function mergeMarks(sources: readonly (readonly Mark[])[], types: readonly string[]): Mark[] {
  const typed = sources.map((marks) =>
    marks.map((mark) => ({ ...mark, type: matchType(mark.type, types) ?? "" })),
  );
  const merged: Mark[] = [];
  for (const marks of typed)
    merged.push(...marks.filter((mark) => !merged.some((kept) => overlap(kept, mark))));
  const typeAt = (span: Span): string =>
    typed.flat().find((other) => other.type && byPlace(other, span) === 0)?.type ?? "";
  return merged.map((mark) => ({ ...mark, type: mark.type || typeAt(mark) })).sort(byPlace);
}
