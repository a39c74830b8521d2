export { alignEntities } from "./align-entities.js";
export { labelSentences } from "./label-sentences.js";
export { planWindows, type Window } from "./plan-windows.js";
export { type Sentence, segmentDocument } from "./segment-document.js";
export { isInsideWord } from "./split-words.js";
export { parseTag } from "./tags.js";
export { flattenSteps } from "./tokenizer-definition.js";
export { readTokenizerFiles, TOKENIZER_FILES } from "./tokenizer-files.js";
