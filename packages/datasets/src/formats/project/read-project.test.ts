import { copyFileSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../../../../recognition/test/scratch.js";
import { readDocuments, readLabelledDocuments, streamCorpus } from "../../index.js";

const path = scratch();

function copyStored(name = "a project?#%20.nomen"): string {
  const file = path(name);
  copyFileSync(new URL("../../../test/stored/v1.nomen", import.meta.url), file);
  return file;
}

test("a project of version 1 gives each of its parts, whatever its name", async () => {
  const [file, warnings] = [copyStored(), [] as string[]];
  expect(await readLabelledDocuments(file, { onWarning: (message) => warnings.push(message) })).toEqual([
    {
      id: "a#1",
      text: "We saw the Nile.",
      entities: [{ start: 11, end: 15, type: "river", text: "Nile", link: { id: "R1", title: "The Nile" } }],
      labelledTypes: ["river"],
      sentences: [{ start: 0, end: 16 }],
      meta: { ticket: 7 },
    },
  ]);
  expect(warnings).toEqual([expect.stringContaining("held-out sentences (1) are left out")]);
  const texts = async (part) => (await readDocuments(`${file}:${part}`)).map(({ text }) => text);
  expect([await texts("held-out"), await texts("unlabelled")]).toEqual([
    ["Old boats carry tin."],
    ["The Rhine is long."],
  ]);
});

test("a newer, damaged or foreign file is refused by name", async () => {
  const [newer, cut, foreign] = [copyStored(), copyStored(), path("notes.txt")];
  const bytes = readFileSync(newer);
  bytes.writeUInt32BE(2, 60);
  writeFileSync(newer, bytes);
  truncateSync(cut, 5000);
  writeFileSync(foreign, "my own notes");
  for (const [source, code] of [
    [newer, "NEWER_FORMAT"],
    [cut, "DAMAGED_PROJECT"],
    [`${foreign}:held-out`, "NOT_A_PROJECT"],
    [`${path("absent")}:held-out`, "UNREADABLE_FILE"],
  ])
    await expect(readDocuments(source)).rejects.toMatchObject({
      code,
      file: source.replace(":held-out", ""),
    });
});

test.each([
  ["an answer's offset", (bytes: Buffer) => bytes.write('"stark":11', bytes.lastIndexOf('"start":11'))],
  // The fifth page holds the sentences.
  ["a page's count of rows", (bytes: Buffer) => bytes.writeUInt16BE(2, 4 * 4096 + 3)],
])("damage to %s, which a query passes over, is refused", async (_, damage) => {
  const file = copyStored();
  const bytes = readFileSync(file);
  damage(bytes);
  writeFileSync(file, bytes);
  await expect(readDocuments(file)).rejects.toMatchObject({ code: "DAMAGED_PROJECT", file });
});

test("a corpus may be longer than a document, and is cut between sentences", async () => {
  const [file, text] = [path("corpus.txt"), "A line that wraps\nand ends here.\n".repeat(5000)];
  writeFileSync(file, text);
  const parts: string[] = [];
  for await (const document of streamCorpus([{ path: file }], {})) parts.push(document.text);
  expect([parts.length, parts.join("") === text, parts.every((part) => part.endsWith("here.\n"))]).toEqual([
    4,
    true,
    true,
  ]);
});
