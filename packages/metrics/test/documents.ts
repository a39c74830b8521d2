export const TEXT = "abcdefghijklmnopqrst";

export function documentWith(...spans: [start: number, end: number, type: string, confidence?: number][]) {
  const entities = spans.map(([start, end, type, confidence]) => {
    return { start, end, type, text: TEXT.slice(start, end), confidence };
  });
  return { text: TEXT, entities };
}
