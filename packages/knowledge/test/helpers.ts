import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { buildKnowledgeBase, type Entity, type KnowledgeBase, openKnowledgeBase } from "../src/index.js";

/** A path in a folder of its own, which lasts for one test. The file is written if there is content. */
export function temporaryFile(name: string, content?: string | Uint8Array): string {
  const folder = mkdtempSync(join(tmpdir(), "nomen-knowledge-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  if (content !== undefined) writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export async function built(entities: Iterable<Entity> | AsyncIterable<Entity>): Promise<string> {
  const file = temporaryFile("test.kb");
  await buildKnowledgeBase(file, entities);
  return file;
}

export function opened(file: string): KnowledgeBase {
  const knowledgeBase = openKnowledgeBase(file);
  onTestFinished(() => knowledgeBase.close());
  return knowledgeBase;
}

export async function knowing(...entities: (Entity | string)[]): Promise<KnowledgeBase> {
  return opened(
    await built(entities.map((entity) => (typeof entity === "string" ? { id: entity } : entity))),
  );
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}
