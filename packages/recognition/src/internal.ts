export { resolveSettings } from "./recipes.js";
export { readEntityVectors } from "./recogniser.js";
export { checkSettings } from "./settings.js";
