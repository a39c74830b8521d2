import { createRandom, type Document } from "@nomen/core";

/** t-SNE's time grows with the square of this, and more would hide each other. */
const MOST_POINTS = 1000;

export interface EntityPlace {
  document: number;
  entity: number;
}

/**
 * The gold entities that the maps show, by their positions. Whole documents are drawn, so that few have to be
 * encoded.
 */
export function sampleEntities(gold: readonly Document[], seed: number): EntityPlace[] {
  return createRandom(seed)
    .fork("entities")
    .shuffled([...gold.keys()])
    .flatMap((document) => (gold[document]!.entities ?? []).map((_, entity) => ({ document, entity })))
    .slice(0, MOST_POINTS);
}
