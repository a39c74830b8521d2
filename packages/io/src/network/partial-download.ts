import { createHash, type Hash } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import { type FileHandle, mkdir, open, rename, truncate } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import {
  listTemporaryFiles,
  removeQuietly,
  removeStaleTemporaryFiles,
  temporaryPath,
} from "../files/temporary-files.js";

/** Where a run that gave up leaves its bytes. */
const leftOver = (destination: string): string =>
  join(dirname(destination), `.${basename(destination)}.incomplete`);

/** The bytes of a download so far, in a file beside its destination that no other process writes to. */
export class PartialDownload {
  bytes = 0;
  readonly #destination: string;
  readonly #path: string;
  readonly #handle: FileHandle;
  #hash: Hash = createHash("sha256");

  private constructor(destination: string, path: string, handle: FileHandle) {
    this.#destination = destination;
    this.#path = path;
    this.#handle = handle;
  }

  /** With `resumes`, it starts with the bytes of a run that gave up or was killed. */
  static async open(destination: string, resumes: boolean): Promise<PartialDownload> {
    await mkdir(dirname(destination), { recursive: true });
    const path = temporaryPath(destination, "partial");
    const killed = listTemporaryFiles(destination, "partial").flatMap((file) =>
      file.isStale ? file.path : [],
    );
    const earlier = [...killed, leftOver(destination)].find((each) =>
      statSync(each, { throwIfNoEntry: false })?.isFile(),
    );
    // Of two runs that want it, only one can rename it.
    if (resumes && earlier) await rename(earlier, path).catch(() => {});
    removeStaleTemporaryFiles(destination);

    const partial = new PartialDownload(destination, path, await open(path, "a"));
    try {
      for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) partial.#count(chunk);
    } catch (error) {
      await partial.abandon(false);
      throw error;
    }
    return partial;
  }

  get sha256(): string {
    return this.#hash.copy().digest("hex");
  }

  async append(chunk: Uint8Array): Promise<void> {
    await this.#handle.appendFile(chunk);
    this.#count(chunk);
  }

  async clear(): Promise<void> {
    // Windows cannot shorten a file through a handle that appends.
    await truncate(this.#path);
    this.bytes = 0;
    this.#hash = createHash("sha256");
  }

  /** Flushed, because a cached file is trusted ever after, even across a power cut. */
  async finish(): Promise<void> {
    await this.#handle.sync();
    await this.#handle.close();
    await rename(this.#path, this.#destination);
    removeQuietly(leftOver(this.#destination));
  }

  /** `keeps` leaves the bytes for a later run. */
  async abandon(keeps: boolean): Promise<void> {
    await this.#handle.close().catch(() => {});
    if (keeps && this.bytes > 0) await rename(this.#path, leftOver(this.#destination)).catch(() => {});
    removeQuietly(this.#path);
  }

  #count(chunk: Uint8Array): void {
    this.#hash.update(chunk);
    this.bytes += chunk.length;
  }
}
