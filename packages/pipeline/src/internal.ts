export { type Annotator, openAnnotator } from "./annotator.js";
export { checkOptions } from "./options.js";
