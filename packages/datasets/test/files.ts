import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Document } from "@nomen/core";
import { onTestFinished } from "vitest";

/** An empty folder that lasts as long as the test. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "nomen-datasets-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function fileWith(content: string | Uint8Array, name = "data.txt"): string {
  const file = join(scratchFolder(), name);
  writeFileSync(file, content);
  return file;
}

export function wordsOf({ text, words }: Document): string[] | undefined {
  return words?.map(({ start, end }) => text.slice(start, end));
}

export function entitiesOf({ entities }: Document): string[] | undefined {
  return entities?.map(({ text, type }) => `${text}/${type}`);
}

export function linksOf({ entities }: Document): string[] | undefined {
  return entities?.map(({ text, link }) => `${text}/${link?.id}`);
}
