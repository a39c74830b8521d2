import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import { pathVariable, userCacheFolder, writeFileAtomic } from "@nomen/io";

export const COMMIT_PATTERN = /^[0-9a-f]{40}$/;

export function hubHome(): string {
  return pathVariable("HF_HOME") ?? join(userCacheFolder(), "huggingface");
}

/** One model's part of the hub's standard cache, which Python's tools share. */
export class HubCache {
  readonly root: string;

  constructor(model: string) {
    const cache =
      pathVariable("HF_HUB_CACHE") ?? pathVariable("HUGGINGFACE_HUB_CACHE") ?? join(hubHome(), "hub");
    this.root = join(cache, `models--${model.replace("/", "--")}`);
  }

  /** The commit that a branch or tag was at when the model was last fetched. */
  async commit(revision = "main"): Promise<string | undefined> {
    const commit = await readFile(join(this.root, "refs", revision), "utf8").catch(() => "");
    return COMMIT_PATTERN.test(commit.trim()) ? commit.trim() : undefined;
  }

  async setCommit(revision: string, commit: string): Promise<void> {
    const file = join(this.root, "refs", revision);
    await mkdir(dirname(file), { recursive: true });
    await writeFileAtomic(file, commit);
  }

  folder(commit: string): string {
    return join(this.root, "snapshots", commit);
  }

  isKnownAbsent(commit: string, file: string): boolean {
    return existsSync(this.#absenceMark(commit, file));
  }

  async markAbsent(commit: string, file: string): Promise<void> {
    const mark = this.#absenceMark(commit, file);
    await mkdir(dirname(mark), { recursive: true });
    await writeFile(mark, "");
  }

  #absenceMark(commit: string, file: string): string {
    return join(this.root, ".no_exist", commit, file);
  }
}

/** The model and commit of a folder in the cache. Undefined for any other folder. */
export function identifySnapshot(folder: string): { name: string; commit: string } | undefined {
  const [root = "", snapshots, commit = ""] = resolve(folder).split(sep).slice(-3);
  if (!root.startsWith("models--") || snapshots !== "snapshots" || !COMMIT_PATTERN.test(commit))
    return undefined;
  return { name: root.slice("models--".length).replace("--", "/"), commit };
}
