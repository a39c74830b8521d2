import { describeCause, InputError, NomenError } from "@nomen/core";
import { checkNotBusy, LONGEST_WAIT_SECONDS, PassingFailure, request, withRetries } from "@nomen/io";
import pThrottle from "p-throttle";
import type { z } from "zod";
import { checkRange, checkWholeNumber } from "../check-option.js";

/** How to treat a service on the web. */
export interface ServiceOptions {
  /** Its URL, for a mirror or a server of your own. */
  endpoint?: string;
  /** Requests a second, from 0.1 to 50. Default 2. */
  rate?: number;
  /** How often to try again after a passing failure, with pauses that double from a second. Default 4. */
  retries?: number;
  /** How long the service may stay silent. Default 90. */
  timeoutSeconds?: number;
}

export interface Reply {
  status: number;
  headers: { get(name: string): string | null };
  /** Where it came from, after redirects. */
  url: string;
  body: Buffer;
}

export interface Call<T> {
  url: string;
  headers: Record<string, string>;
  /** Makes the call a POST. */
  form?: Record<string, string>;
  /** Sees every whole reply but 429 and 5xx, and may throw a {@link PassingFailure}. */
  read(reply: Reply): T;
  onWarning?(message: string): void;
  signal?: AbortSignal;
}

/** A client that keeps to a rate, and retries whatever may pass. */
export class Service {
  /** Without a final slash. */
  readonly endpoint: string;
  readonly #name: string;
  readonly #retries: number;
  readonly #timeoutSeconds: number;
  readonly #waitForTurn: () => Promise<void>;

  constructor(name: string, defaultEndpoint: string, options: ServiceOptions) {
    const { endpoint = defaultEndpoint, rate = 2, retries = 4, timeoutSeconds = 90 } = options;
    if (!/^https?:\/\/[^@?#]+$/i.test(endpoint) || !URL.canParse(endpoint)) {
      // It is not quoted, as it may hold a secret.
      const message = `the endpoint must be a URL without password or query, such as ${defaultEndpoint}`;
      throw new InputError("BAD_SETTING", message);
    }
    checkRange("rate", rate, 0.1, 50);
    checkWholeNumber("retries", retries, 0);
    checkRange("the timeout", timeoutSeconds, 0.1, 3600);
    this.endpoint = endpoint.replace(/\/$/, "");
    this.#name = name;
    this.#retries = retries;
    this.#timeoutSeconds = timeoutSeconds;
    this.#waitForTurn = pThrottle({ limit: 1, interval: 1000 / rate, strict: true })(async () => {});
  }

  /** @throws NomenError with the code `SERVICE_FAILED` once the retries are spent. */
  async ask<T>(call: Call<T>): Promise<T> {
    const { onWarning, signal } = call;
    try {
      return await withRetries(async () => call.read(await this.#send(call)), {
        retries: this.#retries,
        onRetry: (reason) => onWarning?.(`${this.#name} failed: ${reason}; trying again`),
        signal,
      });
    } catch (error) {
      if (!(error instanceof PassingFailure)) throw error;
      if (error.waitSeconds > LONGEST_WAIT_SECONDS) {
        const minutes = Math.ceil(error.waitSeconds / 60);
        throw new NomenError("QUOTA_EXHAUSTED", `${this.#name} asks for a pause of ${minutes} minutes`);
      }
      throw new NomenError("SERVICE_FAILED", `${this.#name} failed: ${error.message}`);
    }
  }

  async #send({ url, headers, form, signal }: Call<unknown>): Promise<Reply> {
    await this.#waitForTurn();
    let reply: Reply;
    try {
      const response = await request(url, {
        headers: { ...headers, "user-agent": "nomen" },
        // A form holds the user's text or token, which a redirect must not carry elsewhere.
        ...(form && { method: "POST", body: new URLSearchParams(form), redirect: "manual" }),
        timeoutSeconds: this.#timeoutSeconds,
        signal,
      });
      const body = Buffer.from(await response.arrayBuffer());
      reply = { status: response.status, headers: response.headers, url: response.url, body };
    } catch (cause) {
      signal?.throwIfAborted();
      if (cause instanceof InputError) throw cause;
      const reason = describeCause(cause);
      throw new PassingFailure(cause instanceof NomenError ? reason : `the reply was cut off (${reason})`);
    }
    checkNotBusy(reply);
    return reply;
  }
}

/** Undefined unless the body is JSON of that shape. A parser's message is of no use: it may quote a secret. */
export function parseReply<T>({ body }: Pick<Reply, "body">, shape: z.ZodType<T>): T | undefined {
  try {
    return shape.parse(JSON.parse(body.toString()));
  } catch {
    return undefined;
  }
}
