import type { Parameter, Tensor2D } from "@nomen/runtime";
import { type EncoderConfig, familyOf, tensorsFileOf } from "../config.js";
import type { Encoder } from "../encoder.js";
import type { Family } from "../families/family.js";
import { WeightsFile } from "../store/weights-file.js";

/** What a masked language model has above its encoder. Its output weights are the encoder's piece embeddings. */
export interface MaskedWordHead {
  /** By the names under which they are saved. */
  readonly tensors: Readonly<Record<string, Parameter>>;
  readonly outputBias: Parameter;
  /** `[rows, width]`: vectors whose product with a piece's embedding is that piece's logit, less its bias. */
  transform(states: Tensor2D): Tensor2D;
  dispose(): void;
}

const NO_HEAD = "it has no masked-language head";

/** Each of the head's tensors: the names that it may have, and its shape. */
function listHead(
  { width, vocabularySize }: EncoderConfig,
  { transform, norm, outputBias }: NonNullable<Family["maskedLanguage"]>,
): { names: string[]; shape: number[] }[] {
  return [
    { names: [`${transform}.weight`], shape: [width, width] },
    { names: [`${transform}.bias`], shape: [width] },
    { names: [`${norm}.weight`], shape: [width] },
    { names: [`${norm}.bias`], shape: [width] },
    { names: outputBias, shape: [vocabularySize] },
  ];
}

/** The head in the folder that `encoder` was read from or, if the model cannot fill in a mask, the reason. */
export async function readMaskedWordHead(
  folder: string,
  { device, config, tokenizer }: Encoder,
  options: { trainable: boolean },
): Promise<MaskedWordHead | string> {
  if (config.json.tie_word_embeddings === false) return "its output weights are not tied to its embeddings";
  const { maskedLanguage } = familyOf(config);
  if (!maskedLanguage) return NO_HEAD;
  const parts = listHead(config, maskedLanguage);
  const values = await WeightsFile.use(tensorsFileOf(folder, config), config, async (file) => {
    const tensors: Float32Array[] = [];
    for (const { names, shape } of parts) {
      const stored = names.find((name) => file.has(name));
      if (!stored) return undefined;
      tensors.push(await file.read({ names: [stored], shape }));
    }
    return tensors;
  });
  // A fresh head would spend a short run on learning itself.
  if (!values) return NO_HEAD;
  if (tokenizer.maskId === undefined) return "its tokenizer has no [MASK] or <mask>";

  const parameters = parts.map(({ shape }, i) => device.parameter(values[i]!, shape, options));
  const [weight, bias, gain, normBias, outputBias] = parameters as [
    Parameter,
    Parameter,
    Parameter,
    Parameter,
    Parameter,
  ];
  const norm = { gain, bias: normBias, epsilon: config.normEpsilon };
  return {
    tensors: Object.fromEntries(parts.map(({ names }, i) => [names[0], parameters[i]])),
    outputBias,
    transform: (states) =>
      device.addNorm(device.gelu(device.dense(states, { weight, bias })), undefined, norm),
    dispose() {
      for (const parameter of parameters) parameter.dispose();
    },
  };
}
