export { addEntities, buildKnowledgeBase } from "./build-knowledge-base.js";
export type { Columns } from "./files/columns.js";
export { type ReadEntitiesOptions, readEntities } from "./files/read-entities.js";
export type {
  Alias,
  Entity,
  KnowledgeBase,
  LookupOptions,
  Match,
  WordVectorsIdentity,
} from "./knowledge-base.js";
export { openKnowledgeBase } from "./open-knowledge-base.js";
export { type ReadWikipediaOptions, readWikipedia } from "./wikipedia/read-wikipedia.js";
export type { BuildOptions, BuildSummary } from "./write-entities.js";
