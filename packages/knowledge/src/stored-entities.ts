import { type Connection, damaged } from "./connection.js";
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
    for (const [number, entity] of page) {
      // SQLite trusts the order of its rows, so a damaged number would bring the same page back for ever.
      if (!(number > last)) throw damaged(connection.name, "its entities are out of order");
      last = number;
      yield entity;
    }
  }
}
