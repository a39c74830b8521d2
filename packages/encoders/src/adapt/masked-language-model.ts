import { InputError } from "@nomen/core";
import type { Parameter, Scalar } from "@nomen/runtime";
import { type EncoderConfig, familyOf } from "../config.js";
import type { Encoder } from "../encoder.js";
import { type MaskedWordHead, readMaskedWordHead } from "../layers/masked-word-head.js";
import type { EncodeOptions } from "../layers/transformer-layer.js";
import { type EncoderOptions, readEncoder } from "../load-encoder.js";
import { writeEncoder } from "../store/write-encoder.js";
import type { MaskedBlock, MaskingIds } from "./mask-block.js";

/** An encoder with the head that it was pretrained with, whose output weights are its piece embeddings. */
export class MaskedLanguageModel {
  readonly encoder: Encoder;
  readonly vocabulary: MaskingIds;
  readonly parameters: readonly Parameter[];
  readonly #head: MaskedWordHead;

  private constructor(encoder: Encoder, head: MaskedWordHead) {
    this.encoder = encoder;
    this.vocabulary = { ...encoder.tokenizer, maskId: encoder.tokenizer.maskId! };
    this.parameters = [...encoder.parameters, ...Object.values(head.tensors)];
    this.#head = head;
  }

  /** `name` is what the user called the model. */
  static async read(
    folder: string,
    name: string,
    config: EncoderConfig,
    options: EncoderOptions,
  ): Promise<MaskedLanguageModel> {
    const encoder = await readEncoder(folder, config, options);
    try {
      const head = await readMaskedWordHead(folder, encoder, { trainable: true });
      if (typeof head !== "string") return new MaskedLanguageModel(encoder, head);
      const message = `cannot be adapted: ${head}; name an encoder that was pre-trained to fill in masks, such as the one that a classifier was made from`;
      throw new InputError("UNSUPPORTED_MODEL", message, { file: name });
    } catch (error) {
      encoder.dispose();
      throw error;
    }
  }

  /** `weight` times the sum of the chosen pieces' cross-entropies. No other row gets logits. */
  loss(blocks: readonly MaskedBlock[], weight: number, options: Omit<EncodeOptions, "rows"> = {}): Scalar {
    const { device, tensors } = this.encoder;
    const head = this.#head;
    let end = 0;
    const rows = blocks.flatMap(({ ids, places }) => {
      const start = end;
      end += ids.length;
      return places.map((place) => start + place);
    });
    const sentences = blocks.map(({ ids }) => ids);
    const states = this.encoder.encode(sentences, { ...options, rows: Int32Array.from(rows) });
    const logits = device.dense(head.transform(states), {
      weight: tensors[0]!.parameter,
      bias: head.outputBias,
    });
    const labels = Int32Array.from(blocks.flatMap((block) => block.labels));
    return device.crossEntropy(logits, labels, new Float32Array(rows.length).fill(weight));
  }

  /** Into an empty folder. */
  write(folder: string): Promise<void> {
    const { config } = this.encoder;
    const architectures = [`${familyOf(config).className}ForMaskedLM`];
    // The library's name marks a recogniser's folder, which a training may replace.
    return writeEncoder(folder, this.encoder, {
      config: { architectures, library_name: undefined },
      tensors: this.#head.tensors,
    });
  }

  dispose(): void {
    for (const part of [this.encoder, this.#head]) part.dispose();
  }
}
