import { setTimeout } from "node:timers/promises";

/** A failure that asking again may mend. */
export class PassingFailure extends Error {
  /** The pause that the server asked for. */
  readonly waitSeconds: number;

  constructor(message: string, waitSeconds = 0) {
    super(message);
    this.waitSeconds = waitSeconds;
  }
}

export interface RetryOptions {
  /** The default is 5. */
  retries?: number;
  /** Called before each pause. */
  onRetry?: (reason: string, seconds: number) => void;
  signal?: AbortSignal | undefined;
}

/** The hub's rate limits are over in five minutes. A server that asks for more is not waited for. */
export const LONGEST_WAIT_SECONDS = 300;
const LONGEST_BACK_OFF_SECONDS = 60;

/** Repeats `work` while it throws a {@link PassingFailure}, with pauses that double from a second. */
export async function withRetries<T>(work: () => Promise<T>, options: RetryOptions = {}): Promise<T> {
  const { retries = 5, onRetry, signal } = options;
  for (let failures = 0; ; failures++) {
    try {
      return await work();
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof PassingFailure) || failures >= retries) throw error;
      if (error.waitSeconds > LONGEST_WAIT_SECONDS) throw error;
      const seconds = Math.max(error.waitSeconds, Math.min(2 ** failures, LONGEST_BACK_OFF_SECONDS));
      onRetry?.(error.message, seconds);
      await setTimeout(seconds * 1000, undefined, { signal }).catch(() => signal?.throwIfAborted());
    }
  }
}

interface Answer {
  status: number;
  headers: { get(name: string): string | null };
}

/** Throws a {@link PassingFailure} if the server is busy or at fault. `subject` is what its message calls the server. */
export function checkNotBusy({ status, headers }: Answer, subject = "it"): void {
  if (status !== 408 && status !== 429 && status < 500) return;
  const wait = secondsToWait(headers);
  const pause =
    wait > LONGEST_WAIT_SECONDS ? `, and asks for a pause of ${Math.ceil(wait / 60)} minutes` : "";
  throw new PassingFailure(`${subject} answered ${status}${pause}`, wait);
}

/** `Retry-After` is a number of seconds or a date. The hub says `RateLimit: "resolvers";r=0;t=55` instead. */
export function secondsToWait(headers: Answer["headers"]): number {
  const spent = /;\s*r\s*=\s*0\s*;\s*t\s*=\s*(\d+)/.exec(headers.get("ratelimit") ?? "");
  const given = headers.get("retry-after") ?? spent?.[1] ?? "";
  const seconds = /^\d*$/.test(given) ? Number(given) : (Date.parse(given) - Date.now()) / 1000;
  return Math.max(Math.ceil(seconds) || 0, 0);
}

/** Whether a server was reached and then hung up. One that cannot be reached at all is seldom worth waiting for. */
export function wasCutOff(error: unknown): boolean {
  const { code, cause } = Object(error);
  return (
    ["UND_ERR_SOCKET", "ECONNRESET", "EPIPE"].includes(code) || (cause !== undefined && wasCutOff(cause))
  );
}
