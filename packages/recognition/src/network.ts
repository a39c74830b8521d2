import type { EncodeOptions, Encoder } from "@nomen/encoders";
import { writeClassifier } from "@nomen/encoders/internal";
import type { Tensor2D } from "@nomen/runtime";
import { type Classifier, classify, type Part, partsOf } from "./classifier.js";
import { type Decoding, decode, type ScoredSpan } from "./decode.js";
import type { NetworkKind } from "./manifest.js";
import { tagRules } from "./tag-set.js";

/** What prediction and saving need of a model. */
export interface Network {
  readonly kind: NetworkKind;
  /** It gives the pieces, and the entities' vectors. */
  readonly encoder: Encoder;
  /** Sorted. */
  readonly types: readonly string[];
  /** Scores for each word. */
  readonly outputs: number;
  /** What holds its weights. */
  readonly parts: readonly Part[];
  /** Brings weights that are derived from a tagger's up to date. It comes before `score` and `write`. */
  refresh?(): Promise<void>;
  /** `[options.rows, outputs]`. */
  score(sentences: readonly (readonly number[])[], options: EncodeOptions): Tensor2D;
  /** The entities of one sentence, from its `[words, outputs]` scores. */
  decode(scores: Float32Array, decoding: Decoding): ScoredSpan[];
  /** Into an empty folder. */
  write(folder: string): Promise<void>;
}

/** `isForeign` is for a token classifier from elsewhere, whose tags may be IOB1. */
export function linearNetwork(classifier: Classifier, isForeign = false): Network {
  const { encoder, head, tags } = classifier;
  const rules = tagRules(tags, isForeign);
  return {
    kind: "linear",
    encoder,
    types: [...new Set(rules.flatMap(({ type }) => type ?? []))].sort(),
    outputs: tags.length,
    parts: partsOf(classifier),
    score: (sentences, options) => classify(classifier, sentences, options),
    decode: (scores, decoding) => decode(scores, rules, decoding),
    write: (folder) => writeClassifier(folder, encoder, head, tags),
  };
}
