import { closeSync, openSync, readSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { checkFormatVersion, describeCause, InputError, NomenError, unreadableFile } from "@nomen/core";

type Value = string | number | null;

/** A labelling project's SQLite file, known to SQL as `project`. */
export interface ProjectFile {
  /** Returns the number of the row that it inserted, if it did. */
  run(sql: string, ...values: Value[]): number;
  /** The rows of a query that selects one JSON column, `AS row`. */
  rows<Row>(sql: string, ...values: Value[]): Row[];
  /** What `work` wrote is on the disk when this returns, or else none of it is. */
  transaction<T>(work: () => T): T;
  setting<T>(name: string): T;
  close(): void;
}

const SQLITE_SIGNATURE = "SQLite format 3\0";
/** "NmLp", which SQLite keeps at byte 68. */
const APPLICATION_ID = 0x4e6d4c70;
const HEADER_BYTES = 72;
const VERSION = 1;
const WAIT_FOR_LOCK_MS = 10_000;

// A sentence with no key is only context: it repeats another, or has no letter. Answers are never changed or
// deleted, and a sentence points to its latest. An answer with no entities, not even an empty list, is a skip.
const SCHEMA = `
  PRAGMA project.application_id = ${APPLICATION_ID};
  PRAGMA project.user_version = ${VERSION};
  CREATE TABLE project.settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE project.documents (number INTEGER PRIMARY KEY, digest INTEGER NOT NULL, id TEXT, meta TEXT);
  CREATE TABLE project.sentences (
    number INTEGER PRIMARY KEY, document INTEGER NOT NULL, text TEXT NOT NULL, words TEXT,
    key INTEGER, held_out INTEGER NOT NULL, suggestions TEXT, answer INTEGER
  );
  CREATE TABLE project.answers (
    number INTEGER PRIMARY KEY, sentence INTEGER NOT NULL, entities TEXT, types TEXT NOT NULL,
    checked INTEGER NOT NULL, time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
  );
  CREATE TABLE project.rounds (labels INTEGER PRIMARY KEY, predictions TEXT NOT NULL);`;

// SQLite's own check does not look inside a value. Offsets count UTF-16 units, of which a text has no more than bytes.
const BROKEN_ANSWER = `
  SELECT sentences.number AS row FROM sentences LEFT JOIN answers ON answers.number = answer
  WHERE answer IS NOT NULL AND (
    sentence IS NOT sentences.number OR json_type(types) IS NOT 'array' OR EXISTS (
      SELECT 1 FROM json_each(entities) WHERE (
        typeof(value ->> 'start') = 'integer' AND typeof(value ->> 'end') = 'integer'
        AND value ->> 'start' BETWEEN 0 AND (value ->> 'end') - 1 AND value ->> 'end' <= length(CAST(text AS BLOB))
        AND typeof(value ->> 'type') = 'text'
      ) IS NOT TRUE
    )
  ) LIMIT 1`;

/** Tells from a file's first bytes. */
export function isProject(start: Buffer): boolean {
  const isSqlite = start.length >= HEADER_BYTES && start.toString("latin1", 0, 16) === SQLITE_SIGNATURE;
  return isSqlite && start.readUInt32BE(68) === APPLICATION_ID;
}

/** For a plain file. One that cannot be read is none. */
export function isProjectFile(file: string): boolean {
  const start = Buffer.alloc(HEADER_BYTES);
  let handle: number | undefined;
  try {
    handle = openSync(file, "r");
    readSync(handle, start);
    return isProject(start);
  } catch {
    return false;
  } finally {
    if (handle !== undefined) closeSync(handle);
  }
}

/** With `settings`, a file that is missing or empty becomes a new project that has them. */
export async function openProjectFile(
  file: string,
  settings?: Record<string, unknown>,
): Promise<ProjectFile> {
  const isNew = checkFile(file, settings !== undefined);
  const { default: Database } = await import("libsql").catch((cause: unknown) => {
    const message = `is a labelling project, and reading one needs the package libsql: ${describeCause(cause)}`;
    throw new InputError("UNREADABLE_FILE", message, { file, cause });
  });
  // The file is attached, not opened: libsql would hold it after `close`, until its statements were collected.
  const database = new Database(":memory:");
  const guard = <T>(action: () => T): T => {
    if (!database.open) throw new NomenError("CLOSED", `${file} is closed`);
    try {
      return action();
    } catch (error) {
      throw explain(error, file);
    }
  };
  const exec = (sql: string): unknown => guard(() => database.exec(sql));
  const project: ProjectFile = {
    run: (sql, ...values) => guard(() => Number(database.prepare(sql).run(values).lastInsertRowid)),
    rows: (sql, ...values) =>
      guard(() => {
        // One value crosses far quicker than a cursor's rows, and as bytes, since damaged text would abort libsql.
        const query = database.prepare(`SELECT CAST(group_concat(row) AS BLOB) AS json FROM (${sql})`);
        return JSON.parse(`[${(query.get(values) as { json: Buffer | null }).json ?? ""}]`);
      }),
    transaction(work) {
      exec("BEGIN IMMEDIATE");
      try {
        const result = work();
        exec("COMMIT");
        return result;
      } finally {
        if (database.inTransaction) exec("ROLLBACK");
      }
    },
    setting<T>(name: string) {
      const [value] = project.rows<T>("SELECT value AS row FROM settings WHERE name = ?", name);
      if (value === undefined) throw damaged(file, `it lacks the setting ${name}`);
      return value;
    },
    close() {
      if (!database.open) return;
      exec("DETACH project");
      database.close();
    },
  };
  const pragma = (name: string): number =>
    guard(() => (database.prepare(`PRAGMA project.${name}`).get() as Record<string, number>)[name]!);

  try {
    exec(`PRAGMA busy_timeout = ${WAIT_FOR_LOCK_MS}`);
    project.run("ATTACH ? AS project", resolve(file));
    exec("PRAGMA project.synchronous = EXTRA");
    if (isNew) {
      project.transaction(() => {
        exec(SCHEMA);
        for (const [name, value] of Object.entries(settings!))
          project.run("INSERT INTO settings VALUES (?, ?)", name, JSON.stringify(value));
      });
    }
    if (pragma("application_id") !== APPLICATION_ID) throw notAProject(file);
    checkFormatVersion(file, pragma("user_version"), VERSION);
    // A query may pass over a damaged page in silence, and so lose answers.
    const [verdict] = project.rows<string>(
      "SELECT json_quote(quick_check) AS row FROM pragma_quick_check(1)",
    );
    if (verdict !== "ok") throw damaged(file, verdict?.split("\n").at(-1));
    const [broken] = project.rows<number>(BROKEN_ANSWER);
    if (broken) throw damaged(file, `the answer to sentence ${broken} does not fit it`);
    return project;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** Returns whether the project is yet to be made. */
function checkFile(file: string, mayCreate: boolean): boolean {
  try {
    const status = statSync(file, { bigint: true, throwIfNoEntry: !mayCreate });
    if (!status || status.isFile()) return mayCreate && !status?.size;
  } catch (cause) {
    throw unreadableFile(file, cause);
  }
  throw notAProject(file);
}

function notAProject(file: string): InputError {
  const message = "is not a labelling project, which is a plain file that `nomen label` has made";
  return new InputError("NOT_A_PROJECT", message, { file });
}

function damaged(file: string, cause: unknown): InputError {
  return new InputError("DAMAGED_PROJECT", `is damaged (${describeCause(cause)}); use a copy`, {
    file,
    cause,
  });
}

function explain(cause: unknown, file: string): unknown {
  const reason = describeCause(cause);
  if (/not a database/.test(reason)) return notAProject(file);
  if (/database is locked/.test(reason))
    return new NomenError("BUSY", `${file}: another program is using it; wait for that to end`, { cause });
  if (/readonly database|unable to open|disk is full|disk I\/O/.test(reason))
    return new InputError("UNWRITABLE", `cannot be written: ${reason}`, { file, cause });
  const isDamage = /malformed|no such (table|column)|JSON cannot hold|unsupported file format/.test(reason);
  return isDamage || cause instanceof SyntaxError ? damaged(file, cause) : cause;
}
