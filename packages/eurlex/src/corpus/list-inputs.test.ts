import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listInputs } from "./list-inputs.js";

test("a folder gives its pages, but not those of a corpus that was written among them", async () => {
  const folder = mkdtempSync(join(tmpdir(), "nomen-inputs-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of [
    "a.html",
    ".b.html",
    "out/corpus.json",
    "out/entities.kb",
    "out/raw/c.txt",
    "outer/corpus.json",
  ]) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), "");
  }
  const inputs = await listInputs([folder]);
  expect(inputs.flatMap(({ paths }) => paths)).toEqual([
    join(folder, "a.html"),
    join(folder, "outer/corpus.json"),
  ]);
});
