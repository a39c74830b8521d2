import type { z } from "zod";
import type { Reply } from "./service.js";

/** Undefined unless the body is JSON of that shape. A parser's message is of no use: it may quote a secret. */
export function parseReply<T>({ body }: Pick<Reply, "body">, shape: z.ZodType<T>): T | undefined {
  try {
    return shape.parse(JSON.parse(body.toString()));
  } catch {
    return undefined;
  }
}
