import type { Span } from "@nomen/core";

/** A span of text that an annotator takes to name an entity. */
export interface Annotation extends Span {
  id: string;
  type?: string;
  /** What the entity is, from a source other than the annotated text. */
  description?: string;
}

/** Labels texts by machine. Where annotations overlap, a corpus keeps the one that starts first. */
export interface Annotator {
  /** Recorded with the corpus. */
  readonly name: string;
  annotate(document: { id: string; text: string }, options?: AnnotateOptions): Promise<Annotation[]>;
}

export interface AnnotateOptions {
  /** Told of whatever was left out. */
  onWarning?(message: string): void;
  signal?: AbortSignal;
}
