import type { Span } from "@nomen/core";

export const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;
