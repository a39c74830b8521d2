import { readFile } from "node:fs/promises";
import type { FastifyInstance } from "fastify";

const FILES = [
  ["/", "index.html", "text/html"],
  ["/page.css", "page.css", "text/css"],
  ["/page.js", "page.js", "text/javascript"],
] as const;

/** Only our own files run or load, and the browser itself refuses to parse a string as markup. */
const POLICY =
  "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
  "require-trusted-types-for 'script'";

/** Serves the bundled page that lies in `folder`. */
export async function addPage(app: FastifyInstance, folder: URL): Promise<void> {
  for (const [route, file, type] of FILES) {
    const content = await readFile(new URL(file, folder));
    app.get(route, (_request, reply) =>
      reply.type(`${type}; charset=utf-8`).header("content-security-policy", POLICY).send(content),
    );
  }
}
