import type { LabelledSentence, Random } from "@nomen/core";
import type { Encoder } from "@nomen/encoders";
import type { Losses, Parameter, Precision } from "@nomen/runtime";
import type { tf } from "@nomen/runtime/internal";
import type { PieceSequence } from "./pieces.js";

/** The target or one source. Each has its own types. */
export interface Domain {
  role: "target" | "source";
  /** Each fits one window. */
  sentences: readonly LabelledSentence[];
  types: readonly string[];
}

export interface Example extends PieceSequence {
  domain: Domain;
  sentence: LabelledSentence;
}

/** Some or all of a step's examples. The losses of a step's passes add up to that of its whole batch. */
export interface Pass {
  examples: readonly Example[];
  batch: readonly Example[];
  /** For dropout. */
  random: Random;
  /** Of the products that need no gradient. The default is 32. */
  precision?: Precision;
  /** The limit that the batch was cut to, for any further sentences that the pass encodes. */
  passPieces?: number;
}

export interface TaggerOutput {
  losses: Losses;
  /** `[examples, width]`: the encoder's state at each example's first position. */
  sentenceVectors: tf.Tensor2D;
}

/** What training needs of a model. */
export interface Tagger {
  readonly encoder: Encoder;
  /** The parameters above the encoder, which learn at a rate of their own. */
  readonly headParameters: readonly Parameter[];
  forward(pass: Pass): TaggerOutput;
  /** Called after each update of the weights. */
  afterUpdate?(): void;
}
