import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { InputError, unreadableFile } from "@nomen/core";

/** A model or a knowledge base, of which each worker has its own copy. A name on the hub has only `path`. */
export interface SharedFile {
  /** As it was given, so a worker reads it from its own working folder. */
  path: string;
  absolute?: string;
  digest?: string;
}

/** What a model is made of. Reports and predictions that lie beside it do not count. */
const MODEL_FILE = /\.(json|safetensors)$|^(vocab|merges)\.txt$/;
/** These are read only in a folder that lacks the file beside them, so elsewhere a copy can do without them. */
const STAND_INS = new Map([
  ["pytorch_model.bin", "model.safetensors"],
  ["spm.model", "tokenizer.json"],
  ["sentencepiece.bpe.model", "tokenizer.json"],
]);

export async function shareFile(path: string, { mayBeName = false } = {}): Promise<SharedFile> {
  if (mayBeName && !existsSync(path)) return { path };
  return { path, absolute: resolve(path), digest: await digestOf(path) };
}

/** The path of this machine's copy. A stale one would give other answers than the rest, and nobody would know. */
export async function findShared({ path, absolute = path, digest }: SharedFile): Promise<string> {
  if (digest === undefined) return path;
  const copies = [...new Set([resolve(path), absolute])].filter((each) => existsSync(each));
  for (const copy of copies) if ((await digestOf(copy)) === digest) return copy;
  throw copies[0] === undefined
    ? new InputError("UNREADABLE_FILE", "is not on this machine; copy it there", { file: resolve(path) })
    : new InputError("STALE_COPY", "differs from the one that the work is for; copy it again", {
        file: copies[0],
      });
}

/** By path. A worker checks its files after every task, and reads them again only if they were touched. */
const digests = new Map<string, { stamp: string; digest: string }>();

async function digestOf(path: string): Promise<string> {
  try {
    const names = (await stat(path)).isDirectory() ? await listModelFiles(path) : [""];
    const states = await Promise.all(names.map((name) => stat(join(path, name))));
    const stamp = JSON.stringify([names, states.map(({ ino, size, ctimeMs }) => [ino, size, ctimeMs])]);
    const known = digests.get(resolve(path));
    if (known?.stamp === stamp) return known.digest;

    const hash = createHash("sha256");
    for (const name of names) {
      hash.update(name);
      for await (const chunk of createReadStream(join(path, name), { highWaterMark: 1 << 20 }))
        hash.update(chunk);
    }
    const digest = hash.digest("hex");
    digests.set(resolve(path), { stamp, digest });
    return digest;
  } catch (error) {
    throw unreadableFile(path, error);
  }
}

/** A folder within that has a config of its own is a part of the model, as the modular recipe's `spans` is. */
async function listModelFiles(folder: string): Promise<string[]> {
  const files: string[] = [];
  const names = (await readdir(folder)).sort();
  for (const name of names) {
    if (name.startsWith(".")) continue;
    const preferred = STAND_INS.get(name);
    if (MODEL_FILE.test(name) || (preferred && !names.includes(preferred))) files.push(name);
    else if (existsSync(join(folder, name, "config.json")))
      files.push(...(await listModelFiles(join(folder, name))).map((inner) => `${name}/${inner}`));
  }
  return files;
}
