import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface Call {
  url: string;
  headers: IncomingHttpHeaders;
  body: { model: string; messages: { role: string; content: string }[]; [field: string]: unknown };
  /** The text to label. */
  text: string;
}

export interface MockReply {
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
}

export function completion(content: string | null, ending = "stop"): MockReply {
  const message = { role: "assistant", content, refusal: null };
  return { body: { object: "chat.completion", choices: [{ index: 0, message, finish_reason: ending }] } };
}

/** Answers with the words that start with a capital, as cities. */
export function findCities({ text }: Call): MockReply {
  const entities = (text.match(/\p{Lu}\p{L}+/gu) ?? []).map((text) => ({ text, type: "city" }));
  return completion(JSON.stringify({ entities }));
}

/** A chat API on loopback. */
export async function startEndpoint(
  answer: (call: Call, count: number) => MockReply | Promise<MockReply> = findCities,
) {
  const calls: Call[] = [];
  const server = createServer(async (request, response) => {
    const sent = (await json(request)) as Call["body"];
    const call = {
      url: request.url!,
      headers: request.headers,
      body: sent,
      text: sent.messages.at(-1)!.content,
    };
    const { status = 200, headers, body = "" } = await answer(call, calls.push(call));
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = (): void => server.close().closeAllConnections();
  onTestFinished(stop);
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, endpoint: `${origin}/v1`, calls, stop };
}
