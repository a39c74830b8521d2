import { join } from "node:path";
import Database from "libsql";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../../encoders/test/helpers.js";
import { buildKnowledgeBase } from "./build-knowledge-base.js";
import { toSqliteUri } from "./connection.js";

function countEntities(path: string): unknown {
  const database = new Database(":memory:");
  try {
    database.prepare("ATTACH ? AS kb").run([toSqliteUri(path)]);
    return database.prepare("SELECT count(*) FROM entities").raw().get();
  } finally {
    database.close();
  }
}

test("SQLite takes a path with two leading slashes, as a server's share has, and a URI's own characters", async () => {
  const file = join(temporaryFolder(), "50% é #1&mode=ro.kb");
  await buildKnowledgeBase(file, [{ id: "A" }]);
  expect(countEntities(process.platform === "win32" ? `\\\\?\\${file}` : `/${file}`)).toEqual([1]);
});

test.each([
  String.raw`\\server\share\list.kb`,
  String.raw`\\localhost\c$\list.kb`,
  String.raw`C:\My lists\a.kb`,
])("%s names no host in its URI, and is kept whole", (path) => {
  const { href, pathname } = new URL(toSqliteUri(path).replace("file:", "other:"));
  expect(href).not.toMatch(/^other:[\\/]/);
  expect(decodeURIComponent(pathname)).toBe(path);
});
