/** Each ratio lies between 0 and 1, and is 0 where it would divide by zero. */
export interface Score {
  precision: number;
  recall: number;
  f1: number;
  /** How many entities the gold documents have. */
  gold: number;
  /** How many entities were predicted. */
  predicted: number;
  /** How many predicted entities match a gold one. */
  correct: number;
}

export type Counts = Pick<Score, "gold" | "predicted" | "correct">;

export function noCounts(): Counts {
  return { gold: 0, predicted: 0, correct: 0 };
}

export function toScore({ gold, predicted, correct }: Counts): Score {
  return {
    precision: ratio(correct, predicted),
    recall: ratio(correct, gold),
    f1: ratio(2 * correct, gold + predicted),
    gold,
    predicted,
    correct,
  };
}

export function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}
