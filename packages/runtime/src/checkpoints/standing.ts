import type { Parameter } from "../operations.js";

/** How far a run has come. Its loop keeps this true wherever it can be stopped, and a checkpoint stores it. */
export interface Standing<Notes> {
  /** The updates made. */
  step: number;
  /** Whether the weights are final, so that only scoring and saving are left. */
  isOver: boolean;
  /** The trainable parameters' values at the best dev score; empty while there is nothing to go back to. */
  best: Float32Array[];
  /** Whatever else the loop remembers, as plain JSON. */
  notes: Notes;
}

export function newStanding<Notes>(notes: Notes): Standing<Notes> {
  return { step: 0, isOver: false, best: [], notes };
}

export function onlyTrainable<T extends Parameter>(parameters: readonly T[]): T[] {
  return parameters.filter(({ trainable }) => trainable);
}

export async function keepAsBest(
  standing: Standing<unknown>,
  parameters: readonly Parameter[],
): Promise<void> {
  // Emptied first, so that two copies are never in memory.
  standing.best = [];
  for (const parameter of onlyTrainable(parameters)) standing.best.push(await parameter.read());
}

export function restoreBest(standing: Standing<unknown>, parameters: readonly Parameter[]): void {
  const trainable = onlyTrainable(parameters);
  for (const [index, values] of standing.best.entries()) trainable[index]!.write(values);
  standing.best = [];
}
