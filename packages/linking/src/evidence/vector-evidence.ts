import type { Entry } from "../entries.js";
import type { Passage } from "../passage.js";
import { direction, dot } from "../vector-math.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { type Columns, gaps } from "./features.js";
import { REACH, type Site } from "./scene.js";

const SCALE = 4;

/** How near each candidate's vector is to the words around its mention, and around them all. */
export function vectorEvidence(sites: readonly Site[], passage: Passage, vectors: WordVectors): Columns[] {
  const sumOf = (words: readonly string[]): Float32Array =>
    direction(
      words.map((word) => vectors.vectorOf(word)),
      vectors.width,
    );
  const mentions = sites.map(({ mention }) => mention);
  const whole = sumOf([...new Set(passage.across("words", mentions, REACH.whole))]);
  const entries = new Set(sites.flatMap(({ options }) => options.map(({ entry }) => entry)));
  const match = ({ vector }: Entry, context: Float32Array): number =>
    vector ? SCALE * dot(vector, context) : 0;
  const matches = new Map([...entries].map((entry) => [entry, match(entry, whole)]));

  return sites.map(({ mention, options }) => {
    if (options.length === 1) return {};
    const near = sumOf(passage.around("words", mention, REACH.close));
    return {
      vectorNearGap: gaps(options.map(({ entry }) => match(entry, near))),
      vectorWholeGap: gaps(options.map(({ entry }) => matches.get(entry)!)),
    };
  });
}
