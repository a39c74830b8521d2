import type { Random } from "@nomen/core";

const CHOSEN_SHARE = 0.2;
/** Of the chosen pieces. The rest stay as they are. */
const [MASKED_SHARE, RANDOMISED_SHARE] = [0.8, 0.1];

export interface MaskingIds {
  startId: number;
  endId: number;
  maskId: number;
  size: number;
}

export interface MaskedBlock {
  /** From the start piece to the end piece. */
  ids: number[];
  /** The chosen places in `ids`, rising, and the piece that stood at each. */
  places: number[];
  labels: number[];
}

/** Moves each place that has no neighbour to just before the next one, so that spans form. */
export function joinIsolated(places: readonly number[]): number[] {
  const joined: number[] = [];
  for (const [i, place] of places.entries()) {
    const next = places[i + 1];
    joined.push(next === undefined || joined.at(-1) === place - 1 ? place : next - 1);
  }
  return joined;
}

/** Span-level masking, as in CrossNER's domain pre-training. */
export function maskBlock(block: Int32Array, vocabulary: MaskingIds, random: Random): MaskedBlock {
  const ids = [vocabulary.startId, ...block, vocabulary.endId];
  const count = Math.max(1, Math.round(CHOSEN_SHARE * block.length));
  const chosen = random.shuffled(Array.from(block, (_, i) => i + 1)).slice(0, count);
  const places = joinIsolated(chosen.sort((a, b) => a - b));
  const labels = places.map((place) => ids[place]!);
  for (const place of places) {
    const draw = random.next();
    if (draw < MASKED_SHARE) ids[place] = vocabulary.maskId;
    else if (draw < MASKED_SHARE + RANDOMISED_SHARE) ids[place] = random.below(vocabulary.size);
  }
  return { ids, places, labels };
}

export function countChosen(blocks: readonly MaskedBlock[]): number {
  return blocks.reduce((sum, { places }) => sum + places.length, 0);
}
