import { describeCause, InputError } from "@nomen/core";
import { request } from "@nomen/io";
import type { Dispatcher } from "undici";
import type { PrelabelOptions } from "./options.js";

export interface Reply {
  status: number;
  header(name: string): string | null;
  body: string;
}

/** Where requests go. The key and the URL's query, which may hold one, go there alone and are never shown. */
export class Endpoint {
  /** For messages and the cache. */
  readonly name: string;
  readonly hasKey: boolean;
  readonly #url: URL;
  readonly #apiKey: string | undefined;
  readonly #timeoutSeconds: number;
  readonly #isLocal: boolean;
  #localAgent: Dispatcher | undefined;

  constructor({ endpoint, apiKey, timeoutSeconds = 300, onWarning }: PrelabelOptions) {
    const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
      const message =
        "endpoint must be a URL such as http://localhost:11434/v1, with no user or password in it";
      throw new InputError("BAD_SETTING", message);
    }
    url.pathname = `${url.pathname.replace(/(\/chat\/completions)?\/*$/, "") || "/v1"}/chat/completions`;
    this.name = url.origin + url.pathname;
    this.hasKey = Boolean(apiKey);
    this.#url = url;
    this.#apiKey = apiKey;
    this.#timeoutSeconds = timeoutSeconds;
    this.#isLocal = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(url.hostname);
    if (apiKey && url.protocol === "http:" && !this.#isLocal)
      onWarning?.(`the key and the texts go to ${url.host} without encryption; https:// would protect them`);
  }

  /** It follows no redirect, which would take the texts elsewhere. A failure has no cause, which might hold the key. */
  async post(json: object, signal: AbortSignal): Promise<Reply> {
    const timeout = AbortSignal.timeout(Math.ceil(1000 * this.#timeoutSeconds));
    const init = {
      method: "POST",
      headers: {
        "content-type": "application/json",
        ...(this.#apiKey && { authorization: `Bearer ${this.#apiKey}` }),
      },
      body: JSON.stringify(json),
      redirect: "manual",
      signal: AbortSignal.any([signal, timeout]),
    } as const;
    try {
      const { Agent, fetch } = await import("undici");
      // Texts for a model on this machine must not go to the environment's proxy.
      if (this.#isLocal) this.#localAgent ??= new Agent({ headersTimeout: 0, bodyTimeout: 0 });
      const response = await (this.#isLocal
        ? fetch(this.#url, { ...init, dispatcher: this.#localAgent })
        : request(this.#url.href, { ...init, timeoutSeconds: this.#timeoutSeconds }));
      return {
        status: response.status,
        header: (name) => response.headers.get(name),
        body: await response.text(),
      };
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof InputError) throw error;
      throw new NoReply(
        timeout.aborted ? `no answer in ${this.#timeoutSeconds} s` : this.show(describeCause(error)),
      );
    }
  }

  /** Another's words, fit to print: short, on one line, and without the secrets that they may echo. */
  show(words: string): string {
    const secrets = [this.#apiKey, ...this.#url.searchParams.values()]
      .flatMap((secret) =>
        secret ? [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)] : [],
      )
      .sort((a, b) => b.length - a.length);
    const hidden = secrets.reduce((text, secret) => text.replaceAll(secret, "***"), words);
    return hidden
      .replace(/[\s\p{C}]+/gu, " ")
      .trim()
      .slice(0, 300);
  }
}

export class NoReply extends Error {}
