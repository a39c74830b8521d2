import { createRequire } from "node:module";
import { resolve } from "node:path";
import { describeCause, InputError, NomenError } from "@nomen/core";
import type Database from "libsql";

export type Value = string | number | Buffer | null;

const WAIT_FOR_LOCK_MS = 10_000;
const CACHE_KIB = 64_000;

/** libsql is native code, which a program that only folds or groups names does without. */
const loadLibsql = (): typeof Database => createRequire(import.meta.url)("libsql");

/**
 * Separators are escaped too, so that SQLite gets the path as it is. In a `file://` URL, the server of a Windows
 * path such as `\\server\share` would be a host, which SQLite refuses.
 */
export const toSqliteUri = (path: string): string => `file:${encodeURIComponent(path)}?mode=rw`;

/**
 * One SQLite file, known to SQL as `kb`. It is attached to an empty database, not opened: libsql would create
 * a missing file, and hold it after `close` until its statements were collected.
 */
export class Connection {
  /** What messages call it. */
  readonly name: string;
  /** The format version that the file had when it was opened. */
  version = 0;
  readonly #database = new (loadLibsql())(":memory:");
  readonly #statements = new Map<string, Database.Statement<[readonly Value[]]>>();
  readonly #queries = new Map<string, string>();

  /** With no path it is scratch space on the disk, which even a killed process does not leave behind. */
  constructor(path: string | undefined, name: string) {
    this.name = name;
    try {
      this.exec(`PRAGMA busy_timeout = ${WAIT_FOR_LOCK_MS}; PRAGMA temp_store = FILE`);
      this.run("ATTACH ? AS kb", [path === undefined ? "" : toSqliteUri(resolve(path))]);
      this.exec(`PRAGMA kb.cache_size = -${CACHE_KIB}`);
    } catch (error) {
      this.#database.close();
      throw error;
    }
  }

  exec(sql: string): void {
    this.#guard(() => this.#database.exec(sql));
  }

  /** Returns the number of rows changed. */
  run(sql: string, values: readonly Value[] = []): number {
    return this.#guard(() => this.#prepare(sql).run(values).changes);
  }

  first<Row>(sql: string, values: readonly Value[] = []): Row | undefined {
    return this.#guard(() => this.#prepare(sql).get(values) as Row | undefined);
  }

  /** The column named `value` of the first row. */
  value<T extends Value>(sql: string, values: readonly Value[] = []): T | undefined {
    return this.first<{ value: T }>(sql, values)?.value;
  }

  /**
   * The rows of a query that selects one JSON column, `AS row`. They cross from SQLite as a single value,
   * which is several times quicker than libsql's cursor, and as bytes, since damaged text would abort it.
   */
  rows<Row>(sql: string, values: readonly Value[] = []): Row[] {
    let query = this.#queries.get(sql);
    if (query === undefined) {
      query = `SELECT CAST(group_concat(row) AS BLOB) AS value FROM (${sql})`;
      this.#queries.set(sql, query);
    }
    const json = this.value<Buffer | null>(query, values);
    try {
      return json ? JSON.parse(`[${json.toString()}]`) : [];
    } catch (cause) {
      throw damaged(this.name, cause);
    }
  }

  pragma(name: string): number {
    return this.first<Record<string, number>>(`PRAGMA kb.${name}`)![name]!;
  }

  /** Starts a transaction that keeps other writers out, unless one has begun. */
  begin(): void {
    if (!this.#database.open || !this.#database.inTransaction) this.exec("BEGIN IMMEDIATE");
  }

  /** Undoes whatever was not committed. */
  rollBack(): void {
    if (this.#database.open && this.#database.inTransaction) this.exec("ROLLBACK");
  }

  close(): void {
    if (!this.#database.open) return;
    this.rollBack();
    this.exec("DETACH kb");
    this.#database.close();
  }

  #prepare(sql: string): Database.Statement<[readonly Value[]]> {
    let statement = this.#statements.get(sql);
    if (statement === undefined) {
      statement = this.#database.prepare<[readonly Value[]]>(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  #guard<T>(action: () => T): T {
    if (!this.#database.open) throw new NomenError("CLOSED", `${this.name} is closed`);
    try {
      return action();
    } catch (error) {
      // A statement that failed keeps its old values in libsql.
      this.#statements.clear();
      throw explain(error, this.name);
    }
  }
}

export function damaged(file: string, cause: unknown): InputError {
  const message = `is damaged (${describeCause(cause)}); copy or build it again`;
  return new InputError("DAMAGED_KNOWLEDGE_BASE", message, { file, cause });
}

export function notAKnowledgeBase(file: string): InputError {
  const message = "is not a knowledge base; `nomen kb build` makes one from a list of entities";
  return new InputError("NOT_A_KNOWLEDGE_BASE", message, { file });
}

function explain(cause: unknown, file: string): unknown {
  const reason = describeCause(cause);
  // libsql's `get` gives SQLite's words without its code.
  if (/not a database/.test(reason)) return notAKnowledgeBase(file);
  if (/malformed|no such (table|column)|has no column|JSON cannot hold/.test(reason))
    return damaged(file, cause);
  if (/database is locked/.test(reason)) {
    return new NomenError("BUSY", `${file}: another program is using it; wait for that to end`, { cause });
  }
  if (/readonly database|unable to open/.test(reason)) {
    return new InputError("UNWRITABLE", `cannot be used: ${reason}; check its permissions`, {
      file,
      cause,
    });
  }
  if (/disk is full|disk I\/O/.test(reason)) {
    const message = `${file}: ${reason}; it needs room both beside the file and in TMPDIR`;
    return new NomenError("DISK_FAILURE", message, { cause });
  }
  return cause;
}

const ROWS_PER_INSERT = 64;

/** Inserts rows many to a statement, since a call into libsql costs more than a row does. */
export class BatchInsert {
  readonly #connection: Connection;
  readonly #columns: number;
  readonly #one: string;
  readonly #many: string;
  #values: Value[] = [];

  constructor(connection: Connection, table: string, columns: number) {
    const row = `(${Array(columns).fill("?").join()})`;
    this.#connection = connection;
    this.#columns = columns;
    this.#one = `INSERT INTO ${table} VALUES ${row}`;
    this.#many = this.#one + `,${row}`.repeat(ROWS_PER_INSERT - 1);
  }

  add(...row: Value[]): void {
    this.#values.push(...row);
    if (this.#values.length < ROWS_PER_INSERT * this.#columns) return;
    this.#connection.run(this.#many, this.#values);
    this.#values = [];
  }

  flush(): void {
    while (this.#values.length > 0) this.#connection.run(this.#one, this.#values.splice(0, this.#columns));
  }
}
