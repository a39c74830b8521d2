export { linkByPrior } from "./link-by-prior.js";
export { checkSettings } from "./settings.js";
export { contentWords } from "./vectors/content-words.js";
