// What the server sends its page.
import type { Link, Span, TypedSpan } from "@nomen/core";

/** Its type is empty while a list's name has none of the project's. */
export interface Mark extends TypedSpan {
  link?: Pick<Link, "id" | "title">;
}

export type SuggestedBy = "file" | "model" | "names" | "list";

export interface SentenceView {
  id: number;
  text: string;
  words: Span[];
  /** The id of its document, and the text on either side. */
  source: string | null;
  before: string;
  after: string;
  isHeldOut: boolean;
  /** Of the answer that the marks are from, or 0. A new answer must name it. */
  revision: number;
  status: "open" | "labelled" | "skipped";
  marks: Mark[];
  suggestedBy?: SuggestedBy;
  /** Better suggestions are on their way. */
  isPending: boolean;
  doubts: Doubt[];
  /** Its neighbours in the order of answering. An open sentence comes last. */
  previous?: number;
  following?: number;
}

/** Words that one sentence labels otherwise than the others do. An empty type stands for no mark. */
export interface Doubt {
  sentence: number;
  text: string;
  type: string;
  usualType: string;
  usualCount: number;
}

export interface Counts {
  /** Those that can be labelled, which leaves out repeats. */
  sentences: number;
  /** With those that are held out. */
  labelled: number;
  heldOut: number;
  skipped: number;
}

export interface CurvePoint {
  /** How many sentences the model had learnt from. */
  labels: number;
  /** How many held-out sentences it is scored on. */
  scored: number;
  f1: number;
  interval: [low: number, high: number];
}

export interface LearnerView {
  /** What suggests entities now. */
  model?: { kind: "names" } | { kind: "model"; labels: number };
  task?: { name: "loading" | "downloading" | "training" | "scoring"; share?: number };
  /** Labelled sentences that no round has taken yet, and how many more start one. */
  fresh: number;
  wanted: number;
  failure?: string;
}

export interface StateView {
  /** Tells this project from another that is later served at the same address. */
  project: string;
  name: string;
  types: { name: string; count: number }[];
  counts: Counts;
  learner: LearnerView;
  curve: CurvePoint[];
  doubts: Doubt[];
  canLink: boolean;
}

export interface SearchHit {
  id: number;
  text: string;
  status: SentenceView["status"];
  marks: Mark[];
}

export interface Entry {
  id: string;
  title: string;
  type?: string;
}
