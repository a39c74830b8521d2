export { groupDocuments } from "./group-documents.js";
export { resolveSettings } from "./recipes.js";
export { checkSettings } from "./settings.js";
