import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { InputError } from "@nomen/core";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { Refusal } from "./refusal.js";

const LOOPBACK_HOST = /^(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?$/i;

export function isLoopback(url: string): boolean {
  return LOOPBACK_HOST.test(new URL(url).host);
}

/** An empty token is more likely a secret that failed to load than a wish for none. */
export function checkTokenForm(token: string | undefined, name: string): void {
  if (token === undefined || /^[!-~]+$/.test(token)) return;
  throw new InputError("BAD_SETTING", `${name} must be one or more visible ASCII characters, with no blank`);
}

/** The hook for routes that need the token or, without one and on loopback, a loopback name. */
export function guardAccess(
  app: FastifyInstance,
  token: string | undefined,
): (request: FastifyRequest) => Promise<void> {
  let isPrivate = true;
  app.server.once("listening", () => {
    isPrivate = isLoopback(app.listeningOrigin);
  });
  return async ({ raw }) => {
    if (token !== undefined) checkToken(raw, token);
    else if (isPrivate) checkLoopbackName(raw);
  };
}

function checkToken({ headers }: IncomingMessage, token: string): void {
  const given = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1] ?? "";
  // Digests have one length, so the time taken says nothing of the token.
  if (timingSafeEqual(digest(given), digest(token))) return;
  throw new Refusal(401, "BAD_TOKEN", "send the server's token, as Authorization: Bearer <token>");
}

/** A web site can point its own name at 127.0.0.1, and so read a private server through a visitor's browser. */
function checkLoopbackName({ headers }: IncomingMessage): void {
  if (headers.host === undefined || LOOPBACK_HOST.test(headers.host)) return;
  throw new Refusal(403, "FOREIGN_HOST", "call this server by localhost or its address, or give it a token");
}

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}
