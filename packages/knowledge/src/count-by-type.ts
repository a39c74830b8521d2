import type { KnowledgeBase } from "./knowledge-base.js";
import { connectionOf } from "./open-knowledge-base.js";

const COUNTS = `
  SELECT json_array(coalesce(type, ''), count(*)) AS row FROM entities GROUP BY type ORDER BY count(*) DESC, type`;

/** Commonest first, with "" for entities that have no type. It reads every entity, so keep the result. */
export function countByType(knowledgeBase: KnowledgeBase): Map<string, number> {
  return new Map(connectionOf(knowledgeBase).rows<[string, number]>(COUNTS));
}
