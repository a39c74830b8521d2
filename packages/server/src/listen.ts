import { once } from "node:events";
import { describeCause, InputError } from "@nomen/core";
import { type FastifyInstance, type FastifyReply, fastify } from "fastify";
import { isLoopback } from "./check-access.js";
import { closeGracefully } from "./close-gracefully.js";
import { toRefusal } from "./refusal.js";

export interface Server {
  /** Where it listens, such as `http://127.0.0.1:8080`. */
  readonly url: string;
  /** Whether only this machine can reach it. */
  readonly isLoopback: boolean;
  /** Takes no more connections, and resolves once the open requests are answered. */
  close(): Promise<void>;
}

/** For a request to arrive. Its answer may take as long as it needs. */
const REQUEST_TIMEOUT_MS = 60_000;

const LISTEN_CAUSES: Record<string, string> = {
  EADDRINUSE: "the port is in use; choose another",
  EADDRNOTAVAIL: "this machine has no such address",
  ENOTFOUND: "there is no such host",
};

export function createApp(maxBody: number): FastifyInstance {
  const app = fastify({
    bodyLimit: maxBody,
    requestTimeout: REQUEST_TIMEOUT_MS,
    // An address that cannot be decoded reaches no route, and so not the API's own handler of errors.
    frameworkErrors(error, _request, reply: FastifyReply) {
      const { status, code, message } = toRefusal(error, maxBody);
      reply.code(status).send({ error: { code, message } });
    },
  });
  app.addHook("onRequest", async (_request, reply) => void reply.header("x-content-type-options", "nosniff"));
  return app;
}

export async function listen(app: FastifyInstance, host: string, port: number): Promise<Server> {
  const close = closeGracefully(app.server);
  await app.ready();
  // Fastify's own `listen` would open a second server for "localhost", which `close` would not know of.
  await once(app.server.listen({ host, port }), "listening").catch((cause: NodeJS.ErrnoException) => {
    const reason = LISTEN_CAUSES[cause.code ?? ""] ?? describeCause(cause);
    throw new InputError("CANNOT_LISTEN", `cannot listen on ${host}, port ${port}: ${reason}`, { cause });
  });
  return { url: app.listeningOrigin, isLoopback: isLoopback(app.listeningOrigin), close };
}
