/** A half-open range. In a text its unit is the UTF-16 index, so `text.slice(start, end)` is the span. */
export interface Span {
  start: number;
  end: number;
}

/** A span with an entity type. */
export interface TypedSpan extends Span {
  type: string;
}

/** An entity at one place in a document. */
export interface Mention extends TypedSpan {
  /** Always `document.text.slice(start, end)`. */
  text: string;
  /** On a predicted mention, the model's probability that both its edges and its type are right. */
  confidence?: number;
}

/** A text, never rewritten, with what is known about it. */
export interface Document {
  id?: string;
  text: string;
  /** Absent when the text is unlabelled; empty when it is known to have no entity. */
  entities?: Mention[];
  /** The document's own tokens, in order. They are found from the text when absent. */
  words?: Span[];
  /** The document's own sentences, in order. They are found from the text when absent. */
  sentences?: Span[];
}

/** A sentence as a tagger learns from it. */
export interface LabelledSentence {
  words: readonly string[];
  /** Ranges of word indexes, in order, which do not overlap. */
  entities: readonly TypedSpan[];
}
