import { readFile } from "node:fs/promises";
import type { FastifyInstance } from "fastify";

// The same paths from src and from dist.
const FILES = [
  ["/", "../page/index.html", "text/html"],
  ["/page.css", "../page/page.css", "text/css"],
  ["/page.js", "../dist/page/page.js", "text/javascript"],
  ["/show-entities.js", "../dist/page/show-entities.js", "text/javascript"],
] as const;

/** Only our own files run or load, and the browser itself refuses to parse a string as markup. */
const POLICY =
  "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
  "require-trusted-types-for 'script'";

export async function addPage(app: FastifyInstance): Promise<void> {
  for (const [route, file, type] of FILES) {
    const content = await readFile(new URL(file, import.meta.url));
    app.get(route, (_request, reply) =>
      reply.type(`${type}; charset=utf-8`).header("content-security-policy", POLICY).send(content),
    );
  }
}
