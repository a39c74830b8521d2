import type { Candidate } from "@nomen/core";

/** A name, with how often it was seen to mean its entity. */
export interface Alias {
  name: string;
  count: number;
}

/** An entry of a knowledge base. Further fields are kept and returned. */
export interface Entity {
  id: string;
  /** Its main name, which is an alias too. The id stands in when there is none. */
  title?: string;
  type?: string;
  /** What it is, in a sentence or a few paragraphs. */
  text?: string;
  aliases?: readonly (string | Alias)[];
  /** The ids of related entities, which may be added later. */
  links?: readonly string[];
  /** Any measure of fame from 0 up. It gives the priors of names that have no counts. */
  popularity?: number;
  /** Words around references to it in other texts. Its vector learns from them as from `text`. */
  contexts?: readonly string[];
  /** A vector made elsewhere, in the space of the word vectors. `KnowledgeBase.vector` returns it at length 1. */
  vector?: ArrayLike<number>;
  [field: string]: unknown;
}

/** An entity that a name may mean. The priors of a name's matches add up to 1, before any limit. */
export interface Match extends Candidate {
  title: string;
  type?: string;
  /** The entity's name that matched. */
  alias: string;
  /**
   * The most that had to be forgiven: nothing; case, accents, blanks and punctuation; a legal form that is
   * missing or another; or letters.
   */
  match: "exact" | "folded" | "legal-form" | "misspelt";
  /** Letters added, dropped, replaced or swapped with the next. Above 0 only when misspelt. */
  edits: number;
  /** 1 less the edits' share of the longer name's letters, legal forms aside. */
  similarity: number;
}

export interface LookupOptions {
  /** Only entities of this type, in any case. Priors are then shares among those. */
  type?: string;
  /** The most matches to return. Default 30. */
  limit?: number;
  /** 0 forgives no misspelling. Default 2, which is the most; short names are forgiven less. */
  maxEdits?: number;
}

/** Says which word vectors the entities' vectors lie among. */
export interface WordVectorsIdentity {
  name: string;
  width: number;
  /** Equal for the same vectors, whatever their name. */
  fingerprint: string;
}

/**
 * An open knowledge base. It reads from its file as it is asked, and never writes. Only `openKnowledgeBase`
 * makes one; to change a method, spread it: `{ ...knowledgeBase, lookup }`.
 */
export interface KnowledgeBase {
  /** The number of entities. */
  readonly size: number;
  /** Undefined until the entities are embedded. */
  readonly wordVectors: WordVectorsIdentity | undefined;
  /** Best first. Misspellings are tried only when nothing closer matches. */
  lookup(name: string, options?: LookupOptions): Match[];
  /** The entity as it was given, without its vector. */
  entity(id: string): Entity | undefined;
  /** In the order in which they were added. */
  entities(): IterableIterator<Entity>;
  /** The ids of the entities that this one links to, or that link to it. */
  neighbours(id: string): string[];
  vector(id: string): Float32Array | undefined;
  close(): void;
}
