export { flattenSteps } from "./pieces/tokenizer-definition.js";
export { readTokenizerFiles, TOKENIZER_FILES, VOCABULARY_FILES } from "./pieces/tokenizer-files.js";
