import { existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import Database from "libsql";
import { expect, test } from "vitest";
import { built, opened, temporaryFile } from "../test/helpers.js";
import { openKnowledgeBase } from "./index.js";

const stored = (name: string): Buffer => readFileSync(new URL(`../test/stored/${name}`, import.meta.url));

test("a file of format version 1 still gives what it gave", () => {
  const knowledgeBase = opened(temporaryFile("v1.kb", stored("v1.kb")));
  const expected = JSON.parse(stored("v1.json").toString());
  expect([...knowledgeBase.entities()]).toEqual(expected.entities);
  expect(knowledgeBase.wordVectors).toEqual(expected.wordVectors);
  expect([...knowledgeBase.vector("c1")!]).toEqual(expected.vector);
  expect(knowledgeBase.neighbours("p1")).toEqual(expected.neighbours);
  for (const [name, matches] of Object.entries(expected.lookups)) {
    expect(knowledgeBase.lookup(name), name).toEqual(matches);
  }
});

test("a missing file is named, and is not created", () => {
  const file = temporaryFile("absent.kb");
  expect(() => openKnowledgeBase(file)).toThrow(`${file}: cannot be read: no such file`);
  expect(existsSync(file)).toBe(false);
  expect(() => openKnowledgeBase(dirname(file))).toThrow("it is a folder");
});

test("other files are refused", () => {
  const database = temporaryFile("other.db");
  new Database(database).exec("CREATE TABLE entities (id)");
  for (const file of [
    database,
    temporaryFile("empty", ""),
    temporaryFile("a.jsonl", '{"id":"a"}\n'.repeat(99)),
  ]) {
    expect(() => openKnowledgeBase(file)).toThrow(`${file}: is not a knowledge base`);
  }
});

test("a newer format is refused", async () => {
  const file = await built([{ id: "a" }]);
  new Database(file).exec("PRAGMA user_version = 2");
  expect(() => openKnowledgeBase(file)).toThrow(`${file}: has format version 2`);
});

test("a file that is cut short or overwritten is called damaged", () => {
  for (const end of [20_000, -100]) {
    const cut = temporaryFile("cut.kb", stored("v1.kb").subarray(0, end));
    expect(() => openKnowledgeBase(cut)).toThrow(`${cut}: is damaged`);
  }
  const overwritten = temporaryFile("overwritten.kb", stored("v1.kb").fill(0xff, 4096));
  expect(() => opened(overwritten).lookup("Acme")).toThrow(`${overwritten}: is damaged`);
});

test("a damaged column name is called damage", () => {
  const bytes = stored("v1.kb");
  bytes.write("x", bytes.indexOf("popularity REAL"));
  const file = temporaryFile("renamed.kb", bytes);
  expect(() => opened(file).lookup("Acme")).toThrow(`${file}: is damaged`);
});

test("a damaged entity number is no endless loop", () => {
  const bytes = stored("v1.kb");
  bytes[20_094] ^= 0x40;
  const file = temporaryFile("flipped.kb", bytes);
  const entities = opened(file).entities();
  expect(() => Array.from({ length: 100 }, () => entities.next())).toThrow(`${file}: is damaged`);
});

test("a closed knowledge base says so, and may be closed again", async () => {
  const knowledgeBase = opened(await built([{ id: "a" }]));
  knowledgeBase.close();
  knowledgeBase.close();
  expect(() => knowledgeBase.lookup("a")).toThrow("is closed");
});
