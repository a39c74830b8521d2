import type { LabelledSentence, Random } from "@nomen/core";
import type { EncodeOptions, Encoder } from "@nomen/encoders";
import type { Losses, Parameter, Precision, Tensor2D } from "@nomen/runtime";
import { spansToTags } from "@nomen/tokenization";
import { toPieces } from "./pieces.js";
import { bioTags } from "./tag-set.js";

/** The target or one source. Each has its own types. */
export interface Domain {
  role: "target" | "source";
  /** Each fits one window. */
  sentences: readonly LabelledSentence[];
  /** Sorted. */
  types: readonly string[];
}

export interface Example {
  /** Its pieces, from the start piece to the end piece. */
  ids: number[];
  /** Where each word's first piece is in `ids`. */
  wordStarts: number[];
  domain: Domain;
  sentence: LabelledSentence;
  /** For each of `wordStarts`: 0 outside an entity, 2t + 1 where one of the domain's type t begins, 2t + 2 inside it. */
  labels: readonly number[];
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
  sentenceVectors: Tensor2D;
}

/** A tagger of your own. Nomen trains, decodes, saves and disposes of its encoder and `headParameters`. */
export interface CustomTagger {
  /** The parameters above the encoder, which learn at a rate of their own. */
  readonly headParameters: readonly Parameter[];
  forward(pass: Pass): TaggerOutput;
  /** `[options.rows, tags]`: logits for the target's tags, numbered as `Example.labels` are. */
  score(sentences: readonly (readonly number[])[], options: EncodeOptions): Tensor2D;
  /** Further losses of a pass, each computed after the gradients of those before it, as adversarial training needs. */
  followUps?(pass: Pass): (() => Losses)[];
  /** Called after each update of the weights. */
  afterUpdate?(): void;
}

/** What training needs of a model. */
export interface Tagger extends Omit<CustomTagger, "score"> {
  /** The one that MoCL copies. */
  readonly encoder: Encoder;
  /** Any that it trains beside `encoder`, at the same rate. */
  readonly otherEncoders?: readonly Encoder[];
}

export interface TaggerSetup {
  encoder: Encoder;
  /** The target, then the sources. When a saved model is opened they have their types, and no sentences. */
  domains: readonly Domain[];
  /** For the first weights. */
  random: Random;
}

export type TaggerFactory = (setup: TaggerSetup) => CustomTagger;

export function toExample(encoder: Encoder, domain: Domain, sentence: LabelledSentence): Example {
  const pieces = toPieces(encoder, sentence.words);
  const tags = bioTags(domain.types);
  const labels = spansToTags(sentence.entities, sentence.words.length)
    .slice(0, pieces.wordStarts.length)
    .map((tag) => tags.indexOf(tag));
  return { domain, sentence, ...pieces, labels };
}
