import { InputError } from "@nomen/core";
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

/** A property, so that it reaches a copy or a proxy of the knowledge base. */
const CONNECTION = Symbol("connection");

type Opened = KnowledgeBase & { [CONNECTION]?: () => Connection };

/** Loads nothing, so it takes no longer for a large file than for a small one. */
export function openKnowledgeBase(file: string): KnowledgeBase {
  const connection = connect(file);
  connection.exec(`PRAGMA query_only = ON; PRAGMA kb.cache_size = -${READER_CACHE_KIB}`);
  const knowledgeBase: Opened = {
    [CONNECTION]: () => connection,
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
  return knowledgeBase;
}

export function connectionOf(knowledgeBase: Opened): Connection {
  const connection = knowledgeBase[CONNECTION]?.();
  if (connection) return connection;
  const message =
    "the knowledge base must come from openKnowledgeBase; to change a method, spread it: { ...knowledgeBase, lookup }";
  throw new InputError("BAD_SETTING", message);
}
