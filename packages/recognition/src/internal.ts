export { resolveSettings } from "./recipes.js";
export { checkSettings } from "./settings.js";
