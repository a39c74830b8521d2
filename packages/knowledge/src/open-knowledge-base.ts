import type { Connection } from "./connection.js";
import { connect, countEntities, readSetting } from "./file-format.js";
import type { Entity, KnowledgeBase } from "./knowledge-base.js";
import { lookup } from "./lookup.js";
import { storedEntities } from "./stored-entities.js";
import { bytesToVector } from "./vector-bytes.js";

const RECORD = "SELECT json AS row FROM entities JOIN records ON entity = number WHERE id = ?";
const VECTOR = "SELECT floats AS value FROM entities JOIN vectors ON entity = number WHERE id = ?";
const NEIGHBOURS = `
  SELECT json_quote(id) AS row FROM entities WHERE number IN (
    SELECT target FROM entities JOIN links ON source = number WHERE id = ?1
    UNION ALL
    SELECT source FROM entities JOIN links ON target = number WHERE id = ?1
  )`;

/** At most. It holds what lookups read of a million entities, whatever the system keeps of the file. */
const READER_CACHE_KIB = 256_000;

const connections = new WeakMap<KnowledgeBase, Connection>();

/** Loads nothing, so it takes no longer for a large file than for a small one. */
export function openKnowledgeBase(file: string): KnowledgeBase {
  const connection = connect(file);
  connection.exec(`PRAGMA query_only = ON; PRAGMA kb.cache_size = -${READER_CACHE_KIB}`);
  const knowledgeBase: KnowledgeBase = {
    get size() {
      return countEntities(connection);
    },
    get wordVectors() {
      return readSetting(connection, "wordVectors");
    },
    lookup: (name, options) => lookup(connection, name, options),
    entity: (id) => connection.rows<Entity>(RECORD, [id])[0],
    entities: () => storedEntities(connection),
    neighbours: (id) => connection.rows<string>(NEIGHBOURS, [id]),
    vector(id) {
      const bytes = connection.value<Buffer>(VECTOR, [id]);
      return bytes && bytesToVector(bytes);
    },
    close: () => connection.close(),
  };
  connections.set(knowledgeBase, connection);
  return knowledgeBase;
}

export function connectionOf(knowledgeBase: KnowledgeBase): Connection {
  const connection = connections.get(knowledgeBase);
  if (!connection) throw new TypeError("expected a knowledge base from openKnowledgeBase");
  return connection;
}
