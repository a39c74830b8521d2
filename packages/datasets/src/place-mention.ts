import type { Span } from "@nomen/core";

/** How far from its offset a mention is looked for. */
export const SEARCH_RADIUS = 200;

/** The occurrence of `mention` that is nearest to `offset`; whole words come before parts of words. */
export function placeMention(text: string, mention: string, offset: number): Span | undefined {
  const from = Math.max(0, offset - SEARCH_RADIUS);
  const nearby = text.slice(from, offset + SEARCH_RADIUS + 2 * mention.length);
  const spans = Array.from(nearby.matchAll(patternOf(mention)), ({ 0: found, index }) => ({
    start: from + index,
    end: from + index + found.length,
  }));
  const cost = ({ start, end }: Span): number => {
    const cutsWord = /[\p{L}\p{N}]/u.test(text.charAt(start - 1) + text.charAt(end));
    return Math.abs(start - offset) + (cutsWord && start !== offset ? SEARCH_RADIUS : 0);
  };
  return spans.filter(({ start }) => start <= offset + SEARCH_RADIUS).sort((a, b) => cost(a) - cost(b))[0];
}

/** The text may break its lines elsewhere, and WNED-WIKI's has "&amp;" where its XML means "&". */
function patternOf(mention: string): RegExp {
  const source = mention
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\s+/g, "\\s+")
    .replaceAll("&", "&(?:amp;)?")
    .replaceAll("\uFFFD", ".");
  return new RegExp(source, "gisu");
}
