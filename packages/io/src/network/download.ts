import { homedir } from "node:os";
import { join } from "node:path";
import { type DownloadProgress, describeCause, NomenError } from "@nomen/core";
import type { Response } from "undici";
import { pathVariable } from "../files/path-variable.js";
import { PartialDownload } from "./partial-download.js";
import { request } from "./request.js";
import { checkNotBusy, PassingFailure, wasCutOff, withRetries } from "./retry.js";

export interface DownloadOptions {
  /** What to call the file in progress reports and errors. */
  name: string;
  /** With it, a download that fails or is stopped keeps its bytes, and the next goes on from them. */
  sha256?: string;
  headers?: Record<string, string>;
  /** How long the server may stay silent. */
  timeoutSeconds?: number;
  onProgress?: (progress: DownloadProgress) => void;
  signal?: AbortSignal;
}

/** The folder under which the user's programs keep their caches. */
export function userCacheFolder(): string {
  return pathVariable("XDG_CACHE_HOME") ?? join(homedir(), ".cache");
}

/** Where downloads other than the hub's are kept. */
export function cacheFolder(): string {
  return pathVariable("NOMEN_CACHE") ?? join(userCacheFolder(), "nomen");
}

/**
 * Saves `url` as `destination`, which appears only once it is whole and matches its checksum. A download that is
 * cut off or throttled goes on from where it was.
 */
export async function download(url: string, destination: string, options: DownloadOptions): Promise<void> {
  const { name, sha256, signal } = options;
  let partial: PartialDownload | undefined;
  try {
    partial = await PartialDownload.open(destination, sha256 !== undefined);
    const isWrong = (): boolean => sha256 !== undefined && partial!.sha256 !== sha256;
    const isInherited = partial.bytes > 0;
    if (!isInherited || isWrong()) await new Transfer(url, partial, options).complete();
    if (isInherited && isWrong()) {
      // The fault may lie in what the earlier run left.
      await partial.clear();
      await new Transfer(url, partial, options).complete();
    }
    if (isWrong()) {
      await partial.clear();
      throw new Error("its checksum is wrong");
    }
    await partial.finish();
  } catch (cause) {
    // A full disk wants its room back.
    const isOfDisk = Object(cause).syscall !== undefined;
    await partial?.abandon(sha256 !== undefined && !isOfDisk);
    signal?.throwIfAborted();
    if (cause instanceof NomenError) throw cause;
    throw new NomenError("DOWNLOAD_FAILED", `cannot download ${name}: ${describeCause(cause)}`, { cause });
  }
}

/** The requests that it takes to fetch the rest of one file. */
class Transfer {
  readonly #url: string;
  readonly #partial: PartialDownload;
  readonly #options: DownloadOptions;
  #hasBegun = false;
  #totalBytes: number | undefined;
  /** What tells the server which version of the file the bytes so far are of. */
  #version: string | undefined;

  constructor(url: string, partial: PartialDownload, options: DownloadOptions) {
    this.#url = url;
    this.#partial = partial;
    this.#options = options;
  }

  /** Only failures with no progress between them use up the retries. */
  async complete(): Promise<void> {
    const { signal } = this.#options;
    const onRetry = (reason: string, seconds: number): void => this.#report({ reason, seconds });
    for (let isWhole = false; !isWhole; ) {
      const furthest = this.#partial.bytes;
      const attempt = (): Promise<boolean> =>
        this.#fetchRest().then(
          () => true,
          (error: unknown) => {
            if (error instanceof PassingFailure && this.#partial.bytes > furthest) return false;
            throw error;
          },
        );
      isWhole = await withRetries(attempt, { onRetry, signal });
    }
  }

  async #fetchRest(): Promise<void> {
    const { timeoutSeconds, signal } = this.#options;
    let cut: Error | undefined;
    const onCutOff = (cause: Error): void => {
      cut = cause;
    };
    const headers = { ...this.#options.headers, ...this.#rangeHeaders(), "accept-encoding": "identity" };
    const response = await request(this.#url, { headers, timeoutSeconds, onCutOff, signal }).catch(
      (cause) => {
        // A network that has gone away in the middle will probably be back.
        throw this.#hasBegun || wasCutOff(cause) ? new PassingFailure(describeCause(cause)) : cause;
      },
    );
    try {
      await this.#begin(response);
      for await (const chunk of response.body ?? []) {
        await this.#partial.append(chunk);
        this.#report();
      }
    } finally {
      // An unread body holds its connection, and so the process, open.
      await response.body?.cancel().catch(() => {});
    }
    signal?.throwIfAborted();
    const [{ bytes }, total] = [this.#partial, this.#totalBytes];
    if (total === undefined ? cut : bytes < total)
      throw new PassingFailure(cut ? describeCause(cut) : "the server sent only a part");
  }

  /** Parts are joined only if a checksum or the server vouches that they are of one file. */
  #rangeHeaders(): Record<string, string> {
    const range = `bytes=${this.#partial.bytes}-`;
    if (this.#partial.bytes === 0) return {};
    if (this.#options.sha256 !== undefined) return { range };
    return this.#version === undefined ? {} : { range, "if-range": this.#version };
  }

  async #begin(response: Response): Promise<void> {
    const { ok, status, headers } = response;
    checkNotBusy(response, "the server");
    const [, start, total] = /^bytes (\d+)-\d+\/(\d+)?/.exec(headers.get("content-range") ?? "") ?? [];
    if (status === 416 || (status === 206 && Number(start) !== this.#partial.bytes)) {
      await this.#partial.clear();
      throw new PassingFailure("the server cannot send the rest");
    }
    if (!ok) throw new Error(`the server answered ${status}`);
    this.#hasBegun = true;
    if (status === 206) {
      this.#totalBytes = Number(total) || this.#totalBytes;
      return;
    }
    await this.#partial.clear();
    // The length of a compressed body is not that of the file.
    const isPlain = (headers.get("content-encoding") ?? "identity") === "identity";
    this.#totalBytes = (isPlain && Number(headers.get("content-length"))) || undefined;
    const etag = headers.get("etag");
    // A weak tag does not promise the same bytes.
    this.#version = (isPlain && (etag?.startsWith('"') ? etag : headers.get("last-modified"))) || undefined;
  }

  #report(retry?: DownloadProgress["retry"]): void {
    const { name, onProgress } = this.#options;
    const { bytes } = this.#partial;
    onProgress?.({ kind: "download", name, bytes, totalBytes: this.#totalBytes, ...(retry && { retry }) });
  }
}
