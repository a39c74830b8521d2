export { countByType } from "./count-by-type.js";
export { foldName } from "./fold-name.js";
export { hasAlias, hasAliasPrefix } from "./known-names.js";
export { openVectorStore, type VectorStore } from "./vector-store.js";
