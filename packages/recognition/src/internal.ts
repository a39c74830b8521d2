export { readEntityVectors } from "./recogniser.js";
export { checkSettings } from "./settings.js";
