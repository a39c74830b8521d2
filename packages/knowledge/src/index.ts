export type {
  Alias,
  Entity,
  KnowledgeBase,
  LookupOptions,
  Match,
  WordVectorsIdentity,
} from "./knowledge-base.js";
