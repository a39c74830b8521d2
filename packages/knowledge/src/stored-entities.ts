import type { Connection } from "./connection.js";
import type { Entity } from "./knowledge-base.js";

const PAGE_SIZE = 200;

/** The entities that meet a condition on `records`, a page at a time, so that no lock outlasts a step. */
export function* storedEntities(connection: Connection, condition = "TRUE"): Generator<Entity, void> {
  const sql = `
    SELECT '[' || entity || ',' || json || ']' AS row FROM records
    WHERE entity > ? AND ${condition} ORDER BY entity LIMIT ${PAGE_SIZE}`;
  for (let last = 0; ; ) {
    const page = connection.rows<[number, Entity]>(sql, [last]);
    if (page.length === 0) return;
    for (const [, entity] of page) yield entity;
    last = page.at(-1)![0];
  }
}
