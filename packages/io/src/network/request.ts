import { describeCause, InputError, NomenError } from "@nomen/core";
import type { Dispatcher, RequestInit, Response } from "undici";

export interface RequestOptions extends RequestInit {
  /** How long the server may stay silent, before its answer or within it. The default is 30. */
  timeoutSeconds?: number;
  /**
   * With this, a body that breaks off ends as a whole one does, and the cause is reported here. A stream that
   * fails drops what has arrived but is not yet read.
   */
  onCutOff?: (cause: Error) => void;
}

/** A longer timer fires at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

let proxyAgent: Dispatcher | undefined;

/** `fetch`, through the environment's proxy (which Node's own ignores), with a failure that names the host. */
export async function request(url: string, options: RequestOptions = {}): Promise<Response> {
  const { timeoutSeconds = 30, onCutOff, signal, ...init } = options;
  const { fetch, EnvHttpProxyAgent } = await import("undici");
  // Standard proxies tunnel to port 443 alone, and take plain HTTP as it is.
  proxyAgent ??= new EnvHttpProxyAgent({
    httpProxy: readProxy("http_proxy"),
    httpsProxy: readProxy("https_proxy"),
    proxyTunnel: false,
  });
  const timeout = Math.min(Math.ceil(timeoutSeconds * 1000), LONGEST_TIMER);
  // Unlike undici's limit on headers, this one also covers redirects and a silent proxy.
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(new Error(`no answer in ${timeoutSeconds} s`)), timeout);
  try {
    return await fetch(url, {
      ...init,
      signal: AbortSignal.any(signal ? [signal, silence.signal] : [silence.signal]),
      dispatcher: proxyAgent.compose(
        (dispatch) => (call, handler) =>
          dispatch(
            { ...call, headersTimeout: 0, bodyTimeout: timeout },
            onCutOff ? endAtCut(handler, onCutOff) : handler,
          ),
      ),
    });
  } catch (cause) {
    signal?.throwIfAborted();
    const host = (URL.canParse(url) && new URL(url).host) || url;
    throw new NomenError("UNREACHABLE", `cannot reach ${host}: ${describeCause(cause)}`, { cause });
  } finally {
    clearTimeout(timer);
  }
}

/** As for curl and Python, a proxy with no scheme speaks HTTP. */
function readProxy(variable: string): string {
  const name = process.env[variable] === undefined ? variable.toUpperCase() : variable;
  const value = process.env[name]?.trim() ?? "";
  const url = value === "" || value.includes("://") ? value : `http://${value}`;
  if (url === "" || (URL.canParse(url) && /^(https?|socks5?):/i.test(url))) return url;
  // It is not quoted, as it may hold a password.
  throw new InputError("BAD_SETTING", `${name} is not a proxy's address, such as http://proxy.example:3128`);
}

function endAtCut(
  handler: Dispatcher.DispatchHandler,
  onCutOff: (cause: Error) => void,
): Dispatcher.DispatchHandler {
  let isInBody = false;
  return {
    onRequestStart: (...args) => handler.onRequestStart?.(...args),
    onResponseStart(controller, status, ...rest) {
      isInBody = status >= 200 && status < 300;
      handler.onResponseStart?.(controller, status, ...rest);
    },
    onResponseData: (...args) => handler.onResponseData?.(...args),
    onResponseEnd: (...args) => handler.onResponseEnd?.(...args),
    onResponseError(controller, error) {
      if (!isInBody || controller.aborted) return handler.onResponseError?.(controller, error);
      onCutOff(error);
      handler.onResponseEnd?.(controller, {});
    },
  };
}
