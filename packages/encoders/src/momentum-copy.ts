import type { Parameter } from "@nomen/runtime";
import { BertEncoder, type Encoder } from "./encoder.js";

/** An encoder that is not trained, but follows one that is. */
export interface MomentumCopy extends Pick<Encoder, "encode" | "dispose"> {
  /** Those of its own, which follow the trainable ones. */
  readonly parameters: readonly Parameter[];
  /** copy ← momentum · copy + (1 − momentum) · original. */
  update(momentum: number): void;
}

/** `encoder` is one from `loadEncoder`. Its frozen parameters are shared, and cost no memory. */
export async function createMomentumCopy(encoder: Encoder): Promise<MomentumCopy> {
  if (!(encoder instanceof BertEncoder))
    throw new TypeError("only an encoder from loadEncoder can be copied");
  const { device, tokenizer, config, parameters } = encoder;
  const copies = new Map<Parameter, Parameter>();
  for (const original of parameters.filter(({ trainable }) => trainable)) {
    copies.set(original, device.parameter(await original.read(), original.shape, { trainable: false }));
  }
  const copy = new BertEncoder(
    device,
    tokenizer,
    config,
    parameters.map((original) => copies.get(original) ?? original),
  );
  return {
    parameters: [...copies.values()],
    encode: (sentences, options) => copy.encode(sentences, options),
    update(momentum) {
      if (!(momentum >= 0 && momentum <= 1))
        throw new RangeError(`momentum must be from 0 to 1, not ${momentum}`);
      for (const [original, average] of copies) device.movingAverage(average, original, momentum);
    },
    dispose() {
      for (const average of copies.values()) average.dispose();
    },
  };
}
