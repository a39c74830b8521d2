import { setTimeout } from "node:timers/promises";
import type { Document } from "@nomen/core";
import { formatDocument } from "@nomen/datasets";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { guardAccess } from "./check-access.js";
import { describeApi } from "./openapi.js";
import type { ServedPipeline, Settings } from "./options.js";
import { BODY_TYPES, checkMentions, readBody } from "./read-body.js";
import { Refusal, toRefusal, unsupportedType } from "./refusal.js";
import { UPLOAD_TYPES, Upload } from "./uploads.js";

/** How long a health check waits for a busy pipeline, before it gives what was last known. */
const HEALTH_PATIENCE_MS = 100;

export function addApi(app: FastifyInstance, settings: Settings, pipeline: () => ServedPipeline): void {
  const { token, maxBody, maxQueue, onError } = settings;
  const description = describeApi(token !== undefined);
  let queued = 0;
  /** Why no text can be answered, while that is so. */
  let outage: Refusal | undefined;
  let checking: Promise<void> | undefined;
  const onRequest = guardAccess(app, token);

  app.removeAllContentTypeParsers();
  app.addContentTypeParser(
    BODY_TYPES,
    { parseAs: "buffer" },
    async (request: FastifyRequest, bytes: Buffer) => readBody(bytes, request.headers["content-type"]!),
  );
  app.addContentTypeParser(
    Object.keys(UPLOAD_TYPES),
    { parseAs: "buffer" },
    async (request: FastifyRequest, bytes: Buffer) => new Upload(bytes, request.headers["content-type"]!),
  );
  app.setNotFoundHandler(() => {
    throw new Refusal(404, "NOT_FOUND", "there is no such route and method; /openapi.json lists them");
  });
  app.setErrorHandler((error, _request, reply) => {
    const refusal = toRefusal(error, maxBody);
    const { status, code, message } = refusal;
    if (status === 500 || status === 502) onError?.(error);
    if (status === 503 && refusal !== error) noteOutage(error);
    if (status === 401) reply.header("www-authenticate", "Bearer");
    if (status === 429 || (status === 503 && code !== "MODEL_STOPPED")) reply.header("retry-after", "1");
    // A client that is cut off while it sends sees a broken pipe, and not the reason.
    if (status === 413) reply.removeHeader("connection");
    return reply.code(status).send({ error: { code, message } });
  });

  /** An outage is logged once, however many requests meet it. */
  function noteOutage(error: unknown): void {
    const refusal = toRefusal(error, maxBody);
    if (refusal.code !== outage?.code) onError?.(error);
    outage = new Refusal(503, refusal.code, refusal.message);
  }

  async function checkHealth(): Promise<void> {
    checking ??= pipeline()
      .check()
      .then(() => {
        outage = undefined;
      }, noteOutage)
      .finally(() => {
        checking = undefined;
      });
    await Promise.race([checking, setTimeout(HEALTH_PATIENCE_MS, undefined, { ref: false })]);
    if (outage) throw outage;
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
  app.get("/health", async () => {
    await checkHealth();
    return { status: "ok", queued };
  });
  app.get("/v1/model", { onRequest }, () => ({ types: pipeline().types }));
  app.post<{ Body?: Document | Upload }>("/v1/annotate", { onRequest }, async ({ body }, reply) => {
    if (!body) throw unsupportedType();
    return answer(reply, async (signal) => {
      const served = pipeline();
      if (!(body instanceof Upload)) return served.annotate(body, { signal });
      const { document, warnings } = await body.read(maxBody, signal);
      const meta = { pages: document.pages, warnings: warnings.length > 0 ? warnings : undefined };
      return served.annotate(document.pages ? { ...document, meta } : document, { signal });
    });
  });
  app.post<{ Body?: Document | Upload }>("/v1/link", { onRequest }, async ({ body }, reply) => {
    if (!body || body instanceof Upload) throw unsupportedType();
    checkMentions(body, maxBody);
    return answer(reply, (signal) => pipeline().link(body, { signal }));
  });
}
