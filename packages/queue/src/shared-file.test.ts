import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../recognition/test/scratch.js";
import { findShared, shareFile } from "./shared-file.js";

const at = scratch();

test.each([
  ["pytorch_model.bin", "model.safetensors"],
  ["spm.model", "tokenizer.json"],
  ["sentencepiece.bpe.model", "tokenizer.json"],
])("a copy with another %s is stale, unless %s is read in its place", async (name, preferred) => {
  const folder = at();
  mkdirSync(folder);
  writeFileSync(join(folder, name), "old");
  const alone = await shareFile(folder);
  writeFileSync(join(folder, name), "newer");
  await expect(findShared(alone)).rejects.toMatchObject({ code: "STALE_COPY" });

  writeFileSync(join(folder, preferred), "{}");
  const beside = await shareFile(folder);
  writeFileSync(join(folder, name), "newest");
  expect(await findShared(beside)).toBe(folder);
});
