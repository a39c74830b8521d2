import type { Document, Mention, Span, TypedSpan } from "@nomen/core";

/** A gold entity with its prediction, or either of them alone. */
export type Match =
  | { kind: "correct" | "wrongType" | "wrongEdge"; gold: Mention; predicted: Mention }
  | { kind: "missed"; gold: Mention; predicted?: undefined }
  | { kind: "spurious"; gold?: undefined; predicted: Mention };

const spanKey = ({ start, end }: Span): string => `${start} ${end}`;
const entityKey = (entity: TypedSpan): string => `${spanKey(entity)} ${entity.type}`;
const inTextOrder = (left: Span, right: Span): number => left.start - right.start || left.end - right.end;

/** Pairs entities one to one: by span and type, then by span alone, then by overlap. In the order of the text. */
export function matchEntities(goldDocument: Document, predictedDocument: Document): Match[] {
  // An entity that the gold data lists twice is still one entity to find.
  const distinct = new Map(goldDocument.entities?.map((entity) => [entityKey(entity), entity]));
  let gold = [...distinct.values()].sort(inTextOrder);
  let predicted = (predictedDocument.entities ?? []).toSorted(inTextOrder);
  const matches: Match[] = [];

  const pairBy = (keyOf: (entity: Mention) => string, kind: "correct" | "wrongType"): void => {
    const waiting = new Map(gold.map((entity) => [keyOf(entity), [] as Mention[]]));
    for (const entity of gold) waiting.get(keyOf(entity))!.push(entity);
    predicted = predicted.filter((entity) => {
      const partner = waiting.get(keyOf(entity))?.shift();
      if (partner) matches.push({ kind, gold: partner, predicted: entity });
      return !partner;
    });
    gold = [...waiting.values()].flat().sort(inTextOrder);
  };
  pairBy(entityKey, "correct");
  pairBy(spanKey, "wrongType");

  return [...matches, ...pairOverlapping(gold, predicted)].sort((left, right) =>
    inTextOrder(left.gold ?? left.predicted, right.gold ?? right.predicted),
  );
}

/** Both lists are in the order of the text, so one that ends before the other's next begins has no partner. */
function* pairOverlapping(golds: readonly Mention[], predictions: readonly Mention[]): Generator<Match> {
  for (let g = 0, p = 0; g < golds.length || p < predictions.length; ) {
    const [gold, predicted] = [golds[g], predictions[p]];
    if (gold && (!predicted || gold.end <= predicted.start)) yield { kind: "missed", gold: golds[g++]! };
    else if (!gold || predicted!.end <= gold.start) yield { kind: "spurious", predicted: predictions[p++]! };
    else yield { kind: "wrongEdge", gold: golds[g++]!, predicted: predictions[p++]! };
  }
}
