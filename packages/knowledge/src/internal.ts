export { countByType } from "./count-by-type.js";
export { foldName } from "./fold-name.js";
export { hasAlias, hasAliasPrefix } from "./known-names.js";
export { hasLegalForm } from "./legal-forms.js";
export { checkKnownLinks, findUnknownLinks } from "./unknown-links.js";
export { describeWordVectors, openVectorStore, type VectorStore } from "./vector-store.js";
