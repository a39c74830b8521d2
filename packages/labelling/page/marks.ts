import type { Span } from "@nomen/core";
import { overlap } from "../src/overlap.js";
import type { Mark } from "../src/views.js";

export const isSame = (a: Span, b: Span): boolean => a.start === b.start && a.end === b.end;
export const holds = (outer: Span, inner: Span): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;
const inOrder = (marks: Mark[]): Mark[] => marks.sort((a, b) => a.start - b.start || b.end - a.end);

/**
 * Gives some words a type. A mark on just those words keeps its link. Any other that they touch gives way, which is
 * how an edge is mended, unless marks are to nest and one lies inside the other.
 */
export function withMark(marks: readonly Mark[], span: Span, type: string, nests: boolean): Mark[] {
  if (marks.some((mark) => isSame(mark, span)))
    return marks.map((mark) => (isSame(mark, span) ? { ...mark, type } : mark));
  const stays = (mark: Mark): boolean =>
    !overlap(mark, span) || (nests && (holds(mark, span) || holds(span, mark)));
  return inOrder([...marks.filter(stays), { start: span.start, end: span.end, type }]);
}

/** The innermost mark that holds the words. */
export function markAt(marks: readonly Mark[], span: Span): Mark | undefined {
  return marks.findLast((mark) => holds(mark, span));
}

/** Removes the mark that holds the words, or else all that they touch. */
export function withoutMarks(marks: readonly Mark[], span: Span): Mark[] {
  const holder = markAt(marks, span);
  return marks.filter((mark) => (holder ? mark !== holder : !overlap(mark, span)));
}

/** Adds the suggestions that touch none of the marks. */
export function withSuggestions(marks: readonly Mark[], suggestions: readonly Mark[]): Mark[] {
  return inOrder([...marks, ...suggestions.filter((each) => !marks.some((mark) => overlap(mark, each)))]);
}

/** A file's labels and a rule's matches may begin or end inside a word. */
export function cutWords(words: readonly Span[], marks: readonly Span[]): Span[] {
  const edges = [...new Set(marks.flatMap(({ start, end }) => [start, end]))].sort((a, b) => a - b);
  return words.flatMap(({ start, end }) => {
    const starts = [start, ...edges.filter((edge) => start < edge && edge < end)];
    return starts.map((from, i) => ({ start: from, end: starts[i + 1] ?? end }));
  });
}
