/** Its message is a sentence for the page to show. */
export class ApiError extends Error {
  /** The server's own, or else `UNREACHABLE` or `TIMED_OUT`. */
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export interface CallOptions {
  /** Sent as JSON, with POST. */
  body?: object;
  token?: string;
  signal?: AbortSignal;
  timeoutMs?: number;
}

const WRONG_TOKEN = "That token is not the server's.";

/** Calls a route of the server that the page came from. */
export async function callApi<Reply>(route: string, options: CallOptions = {}): Promise<Reply> {
  const { body, signal, timeoutMs = 30_000 } = options;
  const token = options.token?.trim() ?? "";
  if (/[^!-~]/.test(token)) throw new ApiError("BAD_TOKEN", WRONG_TOKEN);
  const timeout = AbortSignal.timeout(timeoutMs);
  const fail = (): never => {
    signal?.throwIfAborted();
    throw timeout.aborted
      ? new ApiError("TIMED_OUT", `The server has not answered in ${Math.round(timeoutMs / 1000)} seconds.`)
      : new ApiError("UNREACHABLE", "The server cannot be reached.");
  };
  const response = await fetch(route, {
    method: body ? "POST" : "GET",
    headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
    signal: AbortSignal.any(signal ? [signal, timeout] : [timeout]),
  }).catch(fail);
  if (response.ok) return response.json().catch(fail);
  if (response.status === 401)
    throw new ApiError("BAD_TOKEN", token ? WRONG_TOKEN : "This server needs its token.");
  // A proxy's own error is no JSON.
  const { error } = await response.json().catch(() => ({}));
  throw new ApiError(
    error?.code ?? "FAILED",
    `The server says: ${error?.message ?? `error ${response.status}`}.`,
  );
}
