import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../test/files.js";
import type { PublicFile } from "../public/public-sets.js";
import { fetchPublicFile, locateSource } from "./locate-source.js";
import { readDocuments } from "./read-documents.js";

const CONTENT = "Oslo\tB-LOC\n";

beforeEach(() => {
  vi.stubEnv("NOMEN_CACHE", scratchFolder());
  vi.stubEnv("NOMEN_DATA", scratchFolder());
  vi.stubEnv("no_proxy", "127.0.0.1");
});
afterEach(() => vi.unstubAllEnvs());

/** A public file on a loopback server, which gives each of `answers` once. */
async function serve(answers: string[]): Promise<PublicFile> {
  const server = createServer((_, response) => response.end(answers.shift())).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/train.txt`;
  const sha256 = createHash("sha256").update(CONTENT).digest("hex");
  return { name: "tiny:train", path: "tiny/train.txt", url, sha256 };
}

test("downloads once, reporting progress", async () => {
  const answers = [CONTENT, "unasked"];
  const file = await serve(answers);
  const onProgress = vi.fn();
  const path = await fetchPublicFile(file, { onProgress });
  expect(readFileSync(path, "utf8")).toBe(CONTENT);
  expect(onProgress).toHaveBeenCalledWith(
    expect.objectContaining({ name: "tiny:train", bytes: CONTENT.length }),
  );
  expect(await fetchPublicFile(file, {})).toBe(path);
  expect(answers).toEqual(["unasked"]);
});

test("does not keep a download whose checksum is wrong", async () => {
  const file = await serve(["<html>Sign in</html>", CONTENT]);
  await expect(fetchPublicFile(file, {})).rejects.toMatchObject({
    code: "DOWNLOAD_FAILED",
    message: expect.stringMatching(/checksum is wrong.*save it as/),
  });
  expect(readFileSync(await fetchPublicFile(file, {}), "utf8")).toBe(CONTENT);
});

test("looks in NOMEN_DATA first", async () => {
  const answers = [CONTENT];
  const ownCopy = join(process.env.NOMEN_DATA!, "tiny", "train.txt");
  mkdirSync(join(ownCopy, ".."));
  writeFileSync(ownCopy, CONTENT);
  expect(await fetchPublicFile(await serve(answers), {})).toBe(ownCopy);
  expect(answers).toHaveLength(1);
});

test("expands ~ in NOMEN_DATA", async () => {
  const home = scratchFolder();
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home);
  vi.stubEnv("NOMEN_DATA", "~/sets");
  const ownCopy = join(home, "sets/tiny/train.txt");
  mkdirSync(join(ownCopy, ".."), { recursive: true });
  writeFileSync(ownCopy, CONTENT);
  expect(await fetchPublicFile(await serve([]), {})).toBe(ownCopy);
  await expect(locateSource("aida:test", {})).rejects.toThrow(join(home, "sets"));
});

test("prefers an existing file to the set of that name", async () => {
  const before = process.cwd();
  process.chdir(scratchFolder());
  try {
    writeFileSync("crossner", CONTENT);
    expect(await locateSource("crossner", {})).toEqual({ path: "crossner" });
  } finally {
    process.chdir(before);
  }
});

test.each([
  ["crossner", "ai, literature, music, politics, science"],
  ["crossner:constructor", "ai, literature, music, politics, science"],
  ["crossner:music:valid", "train, dev, test"],
  ["twitter:train:2", "train, dev, test"],
  ["crosner:music", "conll2003 and twitter"],
])("lists the known names for %s", async (source, known) => {
  await expect(locateSource(source, {})).rejects.toMatchObject({
    code: "UNKNOWN_DATA_SET",
    message: expect.stringContaining(known),
  });
});

test("a public set is read as it was published, whatever is said of the user's files", async () => {
  const folder = join(process.env.NOMEN_DATA!, "crossner/music");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "train.txt"), "Björk\tB-artist\nsang\tO\n");
  const documents = await readDocuments("crossner:music", { encoding: "windows-1250", tagColumn: 3 });
  expect(documents).toMatchObject([{ entities: [{ text: "Björk", type: "artist" }] }]);
});
