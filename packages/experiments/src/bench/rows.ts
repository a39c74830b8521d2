export interface Row {
  measure: string;
  unit: string;
  /** The median of the rounds. */
  nomen: number;
  /** What it is compared with: the peer, unless `measure` says otherwise. */
  reference?: number;
  /** The median of each round's own ratio, so that a machine that drifts between rounds does not bend it. */
  ratio?: number;
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

/** Gathers measurements, round after round, into one row for each measure. */
export class Rows {
  readonly #rows = new Map<
    string,
    { unit: string; pairs: [nomen: number, reference: number | undefined][] }
  >();

  add(measure: string, unit: string, nomen: number, reference?: number): void {
    if (!this.#rows.has(measure)) this.#rows.set(measure, { unit, pairs: [] });
    this.#rows.get(measure)!.pairs.push([nomen, reference]);
  }

  summarise(): Row[] {
    return [...this.#rows].map(([measure, { unit, pairs }]) => {
      const row: Row = { measure, unit, nomen: median(pairs.map(([nomen]) => nomen)) };
      if (pairs.some(([, reference]) => reference === undefined)) return row;
      row.reference = median(pairs.map(([, reference]) => reference!));
      if (row.reference > 0) row.ratio = median(pairs.map(([nomen, reference]) => nomen / reference!));
      return row;
    });
  }
}
