export type { Columns } from "./files/columns.js";
export { type ReadEntitiesOptions, readEntities } from "./files/read-entities.js";
export type {
  Alias,
  Entity,
  KnowledgeBase,
  LookupOptions,
  Match,
  SearchOptions,
  SearchResult,
  WordVectorsIdentity,
} from "./knowledge-base.js";
export { editDistance } from "./names/edit-distance.js";
export { foldName, foldWords } from "./names/fold-name.js";
export { dropLegalForms, hasLegalForm } from "./names/legal-forms.js";
export { type ListedName, NameIndex } from "./names/name-index.js";
export { type ScoredName, TrigramIndex } from "./names/trigram-index.js";
export { openKnowledgeBase } from "./open-knowledge-base.js";
export type { DumpOptions } from "./sources/read-dump.js";
export type { WikidataOptions } from "./sources/wikidata/fetcher.js";
export { openWikidata } from "./sources/wikidata/open-wikidata.js";
export { type ReadWikidataOptions, readWikidata } from "./sources/wikidata/read-wikidata.js";
export { isRemoteKnowledgeBase } from "./sources/wikidata/remote-name.js";
export { readWikipedia } from "./sources/wikipedia/read-wikipedia.js";
export { addEntities, buildKnowledgeBase } from "./store/build-knowledge-base.js";
export { describeWordVectors, openVectorStore, type VectorStore } from "./store/vector-store.js";
export type { BuildOptions, BuildSummary } from "./store/write-entities.js";
export { checkKnownLinks, findUnknownLinks } from "./unknown-links.js";
