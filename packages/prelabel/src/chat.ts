import { setTimeout } from "node:timers/promises";
import { InputError, NomenError } from "@nomen/core";
import pRetry from "p-retry";
import { z } from "zod";
import { answerSchema, type NamedEntity, parseAnswer } from "./answer.js";
import { type Endpoint, NoReply, type Reply } from "./endpoint.js";
import type { PrelabelOptions } from "./options.js";
import type { Message } from "./prompt.js";

/** A `fault` is one passage's, and need not stop the others. */
export type Outcome = { entities: NamedEntity[] } | { fault: string };

const LONGEST_WAIT_MS = 120_000;
const choice = z.object({
  message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
  finish_reason: z.string().nullish(),
});
const completion = z.object({ choices: z.tuple([choice], z.unknown()) });

class PassingFailure extends Error {
  constructor(
    message: string,
    readonly waitMs = 0,
  ) {
    super(message);
  }
}

/** A client of the chat completions API, as OpenAI, vLLM, llama.cpp and Ollama serve it. */
export class Chat {
  readonly #endpoint: Endpoint;
  readonly #options: PrelabelOptions;
  /** Reasoning models refuse a temperature, and some servers a schema. A field that is refused is sent no more. */
  readonly #optional: Record<string, unknown>;
  #hasAnswered = false;

  constructor(endpoint: Endpoint, types: readonly string[], options: PrelabelOptions) {
    this.#endpoint = endpoint;
    this.#options = options;
    const schema = { name: "entities", strict: true, schema: answerSchema(types) };
    this.#optional = { temperature: 0, response_format: { type: "json_schema", json_schema: schema } };
  }

  async ask(messages: readonly Message[], signal: AbortSignal): Promise<Outcome> {
    const { retries = 6, onWarning } = this.#options;
    const { name } = this.#endpoint;
    try {
      return await pRetry(() => this.#send(messages, signal), {
        retries,
        randomize: true,
        maxTimeout: LONGEST_WAIT_MS,
        signal,
        async shouldRetry({ error }) {
          if (!(error instanceof PassingFailure)) return false;
          onWarning?.(`${name} failed: ${error.message}; trying again`);
          await setTimeout(error.waitMs, undefined, { signal });
          return true;
        },
      });
    } catch (error) {
      signal.throwIfAborted();
      throw error instanceof PassingFailure ? this.#failure(error.message) : error;
    }
  }

  async #send(messages: readonly Message[], signal: AbortSignal): Promise<Outcome> {
    const { model, onWarning } = this.#options;
    const optional = { ...this.#optional };
    const reply = await this.#endpoint
      .post({ model, messages, ...optional }, signal)
      .catch((error: unknown) => {
        if (!(error instanceof NoReply)) throw error;
        // A server that was never there is a slip in its address.
        if (this.#hasAnswered || !/ECONNREFUSED|ENOTFOUND/.test(error.message))
          throw new PassingFailure(error.message);
        throw new NomenError("UNREACHABLE", `cannot reach ${this.#endpoint.name}: ${error.message}`);
      });
    this.#hasAnswered = true;
    if (reply.status === 200) return this.#read(reply);

    const reason = `${reply.status} ${this.#endpoint.show(messageOf(reply.body))}`.trim();
    if (![400, 413, 422].includes(reply.status)) throw this.#explain(reply, reason);
    const words = messageOf(reply.body).replaceAll("json_schema", "response_format");
    const refused = Object.keys(optional).find((field) => words.includes(field));
    if (!refused) return { fault: `the request was refused: ${reason}` };
    if (refused in this.#optional)
      onWarning?.(`${model} is asked without ${refused}, which was refused: ${reason}`);
    delete this.#optional[refused];
    return this.#send(messages, signal);
  }

  #read({ body }: Reply): Outcome {
    const json = parseJson(body);
    // Some gateways have sent their 200 before the model fails.
    if (json?.error) throw new PassingFailure(this.#endpoint.show(messageOf(body)));
    const first = completion.safeParse(json).data?.choices[0];
    if (!first)
      throw this.#failure("its answer is no chat completion; check the URL, which usually ends in /v1");
    const { message, finish_reason: ending } = first;
    if (ending === "length")
      return { fault: "the answer was cut off; give the server a longer context, or show fewer examples" };
    if (message.refusal || ending === "content_filter") return { fault: "the model declined to answer" };
    const entities = parseAnswer(message.content ?? "");
    return entities ? { entities } : { fault: "the answer is not the JSON that was asked for" };
  }

  #explain({ status, header, body }: Reply, reason: string): Error {
    const { name, hasKey } = this.#endpoint;
    // Its words are left out, since they may quote a part of the key.
    if (status === 401 || status === 403)
      return new InputError(
        "KEY_REFUSED",
        `${name} answered ${status}: it ${hasKey ? "refuses the key" : "needs a key"}`,
      );
    if (status >= 300 && status < 400) {
      const target = this.#endpoint.show((header("location") ?? "").replace(/[?#].*|(?<=\/\/)[^/]*@/gs, ""));
      return this.#failure(
        `it redirects to ${target}, where nothing was sent; name that endpoint if you trust it`,
      );
    }
    if (status === 404)
      return this.#failure(`${reason}; check the model's name and the URL, which usually ends in /v1`);
    const isPassing =
      status >= 500 || ([408, 409, 429].includes(status) && !body.includes("insufficient_quota"));
    if (!isPassing) return this.#failure(reason);
    const after = header("retry-after") ?? "";
    const waitMs = 1000 * Number(after) || Date.parse(after) - Date.now() || 0;
    return new PassingFailure(reason, Math.max(0, Math.min(waitMs, LONGEST_WAIT_MS)));
  }

  #failure(reason: string): NomenError {
    return new NomenError("SERVICE_FAILED", `${this.#endpoint.name} failed: ${reason}`);
  }
}

function parseJson(
  body: string,
): { error?: { message?: unknown }; message?: unknown; detail?: unknown } | undefined {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

/** Each server has its own place for the words of an error. */
function messageOf(body: string): string {
  const json = parseJson(body);
  const message = json?.error?.message ?? json?.error ?? json?.message ?? json?.detail ?? body;
  return typeof message === "string" ? message : JSON.stringify(message);
}
