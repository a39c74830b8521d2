export { loadTokenizer, type PieceTokenizer } from "./load-tokenizer.js";
export { splitSentences } from "./split-sentences.js";
export { splitWords } from "./split-words.js";
export { spansToTags, type TagScheme, tagsToSpans } from "./tags.js";
