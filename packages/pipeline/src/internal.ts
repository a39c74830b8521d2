export { type Annotator, openAnnotator } from "./annotator.js";
