import { createHash, randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Dispatcher, RequestInit, Response } from "undici";
import { describeCause, NomenError } from "./errors.js";

export interface DownloadProgress {
  kind: "download";
  name: string;
  bytes: number;
  /** Absent when the server does not say. */
  totalBytes?: number;
}

export interface DownloadOptions {
  /** What to call the file in progress reports and errors. */
  name: string;
  sha256?: string;
  headers?: Record<string, string>;
  onProgress?: (progress: DownloadProgress) => void;
  signal?: AbortSignal;
}

/** Where downloads other than the hub's are kept. */
export function cacheFolder(): string {
  return process.env.NOMEN_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "nomen");
}

let proxyAgent: Dispatcher | undefined;

/** `fetch`, through the environment's proxy (which Node's own ignores), with a failure that names the host. */
export async function request(url: string, init: RequestInit = {}): Promise<Response> {
  const { fetch, EnvHttpProxyAgent } = await import("undici");
  try {
    proxyAgent ??= new EnvHttpProxyAgent();
    return await fetch(url, { ...init, dispatcher: proxyAgent });
  } catch (cause) {
    init.signal?.throwIfAborted();
    const host = URL.canParse(url) ? new URL(url).host : url;
    throw new NomenError("UNREACHABLE", `cannot reach ${host}: ${describeCause(cause)}`, { cause });
  }
}

/** Saves `url` as `destination`, which appears only once it is whole and matches its checksum. */
export async function download(url: string, destination: string, options: DownloadOptions): Promise<void> {
  const { name, sha256, headers, onProgress, signal } = options;
  const partial = `${destination}.${randomUUID()}.incomplete`;
  const response = await request(url, { headers: { ...headers, "accept-encoding": "identity" }, signal });
  try {
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const totalBytes = Number(response.headers.get("content-length")) || undefined;
    const hash = createHash("sha256");
    let bytes = 0;
    await mkdir(dirname(destination), { recursive: true });
    await pipeline(
      response.body,
      async function* (chunks: AsyncIterable<Uint8Array>) {
        for await (const chunk of chunks) {
          hash.update(chunk);
          bytes += chunk.length;
          onProgress?.({ kind: "download", name, bytes, totalBytes });
          yield chunk;
        }
      },
      createWriteStream(partial),
    );
    if (sha256 !== undefined && hash.digest("hex") !== sha256) throw new Error("its checksum is wrong");
    await rename(partial, destination);
  } catch (cause) {
    await rm(partial, { force: true }).catch(() => {});
    signal?.throwIfAborted();
    throw new NomenError("DOWNLOAD_FAILED", `cannot download ${name}: ${describeCause(cause)}`, { cause });
  }
}
