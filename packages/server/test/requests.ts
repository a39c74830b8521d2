import { EventEmitter, once } from "node:events";
import type { Document } from "@nomen/core";
import { onTestFinished } from "vitest";
import { type Server, type ServerOptions, startServer } from "../src/index.js";

export async function serve(options: ServerOptions): Promise<Server> {
  const server = await startServer({ port: 0, ...options });
  onTestFinished(() => server.close());
  return server;
}

const poster =
  (route: string) =>
  (url: string, document: unknown, { headers, ...init }: RequestInit = {}) =>
    fetch(`${url}${route}`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(document),
      ...init,
    });

export const post = poster("/v1/annotate");
export const postLink = poster("/v1/link");

export const health = async (url: string) => (await fetch(`${url}/health`)).json();

/** A pipeline that finds nothing, and holds each batch until it is opened. It fails on a batch with "bad" in it. */
export function gatedPipeline() {
  const gate = new EventEmitter();
  const batches: string[][] = [];
  let isOpen = false;
  return {
    types: [],
    batches,
    open() {
      isOpen = true;
      gate.emit("open");
    },
    async *annotateAll(documents: Document[], { signal }: { signal: AbortSignal }) {
      batches.push(documents.map(({ text }) => text));
      if (!isOpen) await once(gate, "open", { signal });
      if (documents.some(({ text }) => text === "bad")) throw new Error("/secret/path is damaged");
      for (const document of documents) yield { ...document, entities: [] };
    },
  };
}
