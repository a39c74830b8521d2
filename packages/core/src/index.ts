export { badOption } from "./bad-option.js";
export { checkFormatVersion } from "./check-format-version.js";
export type {
  Block,
  Candidate,
  Document,
  LabelledSentence,
  LabelledSpan,
  Link,
  Mention,
  PageStart,
  RankedCandidate,
  Span,
  TypedSpan,
} from "./document.js";
export type { DownloadProgress } from "./download-progress.js";
export {
  describeCause,
  describePlace,
  InputError,
  NomenError,
  type Place,
  unreadableFile,
  unwritableFile,
} from "./errors.js";
export { describeDocument, documentError, isModelLabelled, originOf, setOrigin } from "./origin.js";
export { createRandom, type Random } from "./random.js";
export { scaleToUnit } from "./unit-length.js";
