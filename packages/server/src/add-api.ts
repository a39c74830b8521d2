import type { Document } from "@nomen/core";
import { formatDocument } from "@nomen/datasets";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { Batcher } from "./batcher.js";
import { checkLoopbackName, checkToken, isLoopback } from "./check-access.js";
import { describeApi } from "./openapi.js";
import type { Settings } from "./options.js";
import { BODY_TYPES, checkMentions, readBody } from "./read-body.js";
import { noKnowledgeBase, Refusal, toRefusal, unsupportedType } from "./refusal.js";

/** Longer texts queue apart, and take turns with the others, so that a book does not hold up a sentence. */
const LONG_CHARACTERS = 10_000;

export function addApi(app: FastifyInstance, settings: Settings): void {
  const { pipeline, token, maxBody, maxQueue, onError } = settings;
  const [short, long] = [new Batcher(pipeline), new Batcher(pipeline)];
  const description = describeApi(token !== undefined);
  let queued = 0;
  let stopped: Refusal | undefined;
  let isPrivate = true;
  app.server.once("listening", () => {
    isPrivate = isLoopback(app.listeningOrigin);
  });

  app.removeAllContentTypeParsers();
  app.addContentTypeParser(
    BODY_TYPES,
    { parseAs: "buffer" },
    async (request: FastifyRequest, bytes: Buffer) => readBody(bytes, request.headers["content-type"]!),
  );
  app.setNotFoundHandler(() => {
    throw new Refusal(404, "NOT_FOUND", "there is no such route and method; /openapi.json lists them");
  });
  app.setErrorHandler((error, _request, reply) => {
    const refusal = toRefusal(error, maxBody);
    const { status, code, message } = refusal;
    if (status >= 500 && refusal !== error) onError?.(error);
    if (status === 503) stopped = refusal;
    if (status === 401) reply.header("www-authenticate", "Bearer");
    if (status === 429) reply.header("retry-after", "1");
    // A client that is cut off while it sends sees a broken pipe, and not the reason.
    if (status === 413) reply.removeHeader("connection");
    return reply.code(status).send({ error: { code, message } });
  });

  async function onRequest({ raw }: FastifyRequest): Promise<void> {
    if (token !== undefined) checkToken(raw, token);
    else if (isPrivate) checkLoopbackName(raw);
  }

  /** `work` holds a place in the queue, and its signal aborts if the client leaves. */
  async function answer(
    reply: FastifyReply,
    work: (signal: AbortSignal) => Promise<Document>,
  ): Promise<string> {
    if (queued >= maxQueue)
      throw new Refusal(429, "QUEUE_FULL", `the queue is at its limit of ${maxQueue}; try again shortly`);
    const departure = new AbortController();
    const leave = (): void => departure.abort(new Refusal(400, "BAD_REQUEST", "the client has left"));
    reply.raw.once("close", leave);
    queued++;
    try {
      const line = formatDocument(await work(departure.signal));
      reply.type("application/json; charset=utf-8");
      return `${line}\n`;
    } finally {
      queued--;
      reply.raw.off("close", leave);
    }
  }

  app.get("/openapi.json", () => description);
  app.get("/health", () => {
    if (stopped) throw stopped;
    return { status: "ok", queued };
  });
  app.get("/v1/model", { onRequest }, () => ({ types: pipeline.types }));
  app.post<{ Body?: Document }>("/v1/annotate", { onRequest }, async ({ body }, reply) => {
    if (!body) throw unsupportedType();
    const batcher = body.text.length > LONG_CHARACTERS ? long : short;
    return answer(reply, (signal) => batcher.annotate(body, signal));
  });
  // A linker takes one document at a time, so these gain nothing from a batch.
  app.post<{ Body?: Document }>("/v1/link", { onRequest }, async ({ body }, reply) => {
    if (!pipeline.link) throw noKnowledgeBase();
    if (!body) throw unsupportedType();
    checkMentions(body, maxBody);
    return answer(reply, (signal) => pipeline.link!(body, { signal }));
  });
}
