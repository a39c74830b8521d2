import type { ConnectOptions } from "@nomen/queue/internal";
import type { Context } from "./context.js";

export function queueOptions(
  queue: string,
  { status, signal }: Context,
): ConnectOptions & { signal: AbortSignal } {
  let last: string | undefined;
  return {
    queue,
    password: process.env.NOMEN_QUEUE_PASSWORD,
    signal,
    // `status.warn` would hold back all but the first few, and these may come for days.
    onWarning(message) {
      if (message !== last) status.say(`warning: ${message}`);
      last = message;
    },
  };
}
