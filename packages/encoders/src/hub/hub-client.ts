import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type DownloadProgress, InputError, NomenError } from "@nomen/core";
import { checkNotBusy, PassingFailure, pathVariable, request, wasCutOff, withRetries } from "@nomen/io";
import { COMMIT_PATTERN, hubHome } from "./hub-cache.js";

// `@huggingface/hub` is not used here: its downloader prints, records no branch in the cache (so nothing
// works offline), and needs a POST route that read-only mirrors lack.

export interface LocateOptions {
  onProgress?: (progress: DownloadProgress) => void;
  signal?: AbortSignal;
}

export interface HubFile {
  url: string;
  headers: Record<string, string>;
  commit: string;
  /** The hub gives this for large files only. */
  sha256: string | undefined;
  /** For the download alone: a mirror may have to fetch a large file before it answers. */
  timeoutSeconds: number | undefined;
}

const MAX_REDIRECTS = 5;

const isOn = (value = ""): boolean => /^(1|on|yes|true)$/i.test(value);

export function isOffline(): boolean {
  return isOn(process.env.HF_HUB_OFFLINE || process.env.TRANSFORMERS_OFFLINE);
}

async function authorisation(): Promise<Record<string, string>> {
  const { HF_TOKEN, HUGGING_FACE_HUB_TOKEN, HF_HUB_DISABLE_IMPLICIT_TOKEN } = process.env;
  if (isOn(HF_HUB_DISABLE_IMPLICIT_TOKEN)) return {};
  const file = pathVariable("HF_TOKEN_PATH") ?? join(hubHome(), "token");
  const given = HF_TOKEN || HUGGING_FACE_HUB_TOKEN || (await readFile(file, "utf8").catch(() => ""));
  const token = given.replace(/\s/g, "");
  return token ? { authorization: `Bearer ${token}` } : {};
}

/** Asks the hub about one file of a model. Undefined when there is no such file. */
export async function findHubFile(
  model: string,
  revision: string,
  file: string,
  options: LocateOptions,
): Promise<HubFile | undefined> {
  const endpoint = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const headers = await authorisation();
  const urlAt = (version: string): string =>
    `${endpoint}/${model}/resolve/${encodeURIComponent(version)}/${file}`;
  const ask = (url: string): Promise<Answer> => askHub(url, headers, `${model}/${file}`, options);

  let url = urlAt(revision);
  let response = await ask(url);
  // A renamed model redirects within the hub. Only the hub's own answer has the commit and the checksum.
  for (let hops = 0; hops < MAX_REDIRECTS && !response.headers.has("x-repo-commit"); hops++) {
    const location = response.headers.get("location");
    const next = location && URL.canParse(location, url) ? new URL(location, url) : undefined;
    if (next?.origin !== new URL(url).origin) break;
    url = next.href;
    response = await ask(url);
  }

  const { status } = response;
  if (status === 404) return undefined;
  if (status === 401 || status === 403) throw unknownModel(model);
  const commit = response.headers.get("x-repo-commit") ?? "";
  if (status >= 400 || !COMMIT_PATTERN.test(commit)) {
    const answer = status >= 400 ? `it answered ${status}` : "it did not answer as a model hub does";
    throw new NomenError("UNREACHABLE", `cannot use ${new URL(url).host}: ${answer}`);
  }
  const etag = response.headers.get("x-linked-etag") ?? response.headers.get("etag") ?? "";
  const sha256 = /^"([0-9a-f]{64})"$/.exec(etag)?.[1];
  const timeout = Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT);
  return { url: urlAt(commit), headers, commit, sha256, timeoutSeconds: timeout > 0 ? timeout : undefined };
}

type Answer = Awaited<ReturnType<typeof request>>;

async function askHub(
  url: string,
  headers: Record<string, string>,
  name: string,
  { onProgress, signal }: LocateOptions,
): Promise<Answer> {
  const attempt = async (): Promise<Answer> => {
    const response = await request(url, { method: "HEAD", redirect: "manual", headers, signal }).catch(
      (cause) => {
        throw wasCutOff(cause) ? new PassingFailure("the connection was cut off") : cause;
      },
    );
    checkNotBusy(response);
    return response;
  };
  const onRetry = (reason: string, seconds: number): void =>
    onProgress?.({ kind: "download", name, bytes: 0, retry: { reason, seconds } });
  return withRetries(attempt, { onRetry, signal }).catch((cause: unknown) => {
    if (!(cause instanceof PassingFailure)) throw cause;
    throw new NomenError("UNREACHABLE", `cannot use ${new URL(url).host}: ${cause.message}`);
  });
}

export function unknownModel(model: string): InputError {
  return new InputError(
    "UNKNOWN_MODEL",
    `"${model}" is neither a folder nor a model on the hub; check the name, or set HF_TOKEN if it is private or gated`,
  );
}
