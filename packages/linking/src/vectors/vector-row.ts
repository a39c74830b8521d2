/** A word with its numbers as the file has them. */
export interface VectorRow {
  word: string;
  vector: Float32Array;
}

/** word2vec's first line, which GloVe's files lack. */
export function parseHeader(line: string): { count: number; width: number } | undefined {
  const match = /^\s*(\d+)\s+([1-9]\d{0,4})\s*$/.exec(line);
  return match ? { count: Number(match[1]), width: Number(match[2]) } : undefined;
}
