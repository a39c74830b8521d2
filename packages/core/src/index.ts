export type {
  Candidate,
  Document,
  LabelledSentence,
  Link,
  Mention,
  RankedCandidate,
  Span,
  TypedSpan,
} from "./document.js";
export type { DownloadProgress } from "./download.js";
export { InputError, NomenError, type Place } from "./errors.js";
export { createRandom, type Random } from "./random.js";
