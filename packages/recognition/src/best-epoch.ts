import type { Scores } from "@nomen/metrics";
import type { Parameter } from "@nomen/runtime";

/** Remembers the weights of the epoch with the best dev score. */
export class BestEpoch {
  /** When the best score was first reached. */
  epoch = 0;
  scores: Scores | undefined;
  readonly #parameters: readonly Parameter[];
  /** Empty while the best weights are the current ones. */
  #values: Float32Array[] = [];

  constructor(parameters: readonly Parameter[]) {
    this.#parameters = parameters.filter(({ trainable }) => trainable);
  }

  /** On a tie the later weights, which have trained longer, are kept. */
  async consider(epoch: number, scores: Scores, isLast: boolean): Promise<void> {
    if (this.scores && scores.f1 < this.scores.f1) return;
    if (scores.f1 !== this.scores?.f1) this.epoch = epoch;
    this.scores = scores;
    this.#values = [];
    if (isLast) return;
    for (const parameter of this.#parameters) this.#values.push(await parameter.read());
  }

  restore(): void {
    for (const [index, values] of this.#values.entries()) this.#parameters[index]!.write(values);
  }
}
