import { once } from "node:events";
import { describeCause, InputError, NomenError } from "@nomen/core";
import { Redis, type RedisOptions } from "ioredis";

const CONNECT_MS = 10_000;
const RETRY_MS = 500;
const LAST_WORDS_MS = 3000;
/** Finds out a server that vanished without a word, which an idle connection would never notice. */
const KEEP_ALIVE_MS = 15_000;

export interface ConnectOptions {
  /** `redis://[user:password@]host[:port][/database]`, or `rediss://` for TLS. */
  queue: string;
  /** For a URL that has none. */
  password?: string;
  signal?: AbortSignal;
  onWarning?: (message: string) => void;
}

export interface Connection {
  /** While the server is away, its commands wait. */
  redis: Redis;
  /** For BullMQ, which asks with INFO. A user that is denied the `@dangerous` commands may not. */
  skipVersionCheck: boolean;
  /** The URL without its user and password. */
  name: string;
  /** A driver's error holds the command that failed, password and all, so only these words of it are passed on. */
  explain(error: unknown): string;
}

/** A server that is not there at first is an error. One that goes away later is waited for. */
export async function connect({ queue, password, signal, onWarning }: ConnectOptions): Promise<Connection> {
  const { name, ...address } = parseUrl(queue);
  const secret = address.password || password || undefined;
  const explain = (error: unknown): string =>
    secret ? describeCause(error).replaceAll(secret, "***") : describeCause(error);
  signal?.throwIfAborted();
  const redis = new Redis({
    ...address,
    password: secret,
    maxRetriesPerRequest: null,
    retryStrategy: () => RETRY_MS,
    keepAlive: KEEP_ALIVE_MS,
    disconnectTimeout: 0,
  }).on("error", () => {});

  const timer = setTimeout(() => redis.emit("error", new Error("it does not answer")), CONNECT_MS);
  try {
    await once(redis, "ready", { signal });
  } catch (error) {
    redis.disconnect();
    signal?.throwIfAborted();
    if (/^(WRONGPASS|NOAUTH)/.test(describeCause(error)))
      throw new InputError(
        "QUEUE_REFUSED",
        `the queue at ${name} needs ${secret ? "another" : "a"} password`,
      );
    throw new NomenError("QUEUE_UNREACHABLE", `cannot use the queue at ${name}: ${explain(error)}`);
  } finally {
    clearTimeout(timer);
  }

  const skipVersionCheck = await redis.info("server").then(
    () => false,
    () => true,
  );
  let isAway = false;
  redis.on("reconnecting", () => {
    if (!isAway) onWarning?.(`lost the queue at ${name}; waiting for it`);
    isAway = true;
  });
  redis.on("ready", () => {
    if (isAway) onWarning?.(`the queue at ${name} is back`);
    isAway = false;
  });
  return { redis, skipVersionCheck, name, explain };
}

/** A URL that is refused is not shown, as there is no telling which part of it is the password. */
function parseUrl(
  queue: string,
): Pick<RedisOptions, "host" | "port" | "username" | "password" | "db" | "tls"> & { name: string } {
  try {
    const { protocol, username, password, host, hostname, port, pathname, search, hash } = new URL(queue);
    if (/^rediss?:$/.test(protocol) && hostname && /^(\/\d*)?$/.test(pathname + search + hash)) {
      return {
        name: `${protocol}//${host}${pathname}`,
        host: hostname.replace(/^\[|\]$/g, ""),
        port: Number(port || 6379),
        username: decodeURIComponent(username) || undefined,
        password: decodeURIComponent(password),
        db: Number(pathname.slice(1)),
        // Hosts that share an address choose their certificate by name.
        tls:
          protocol === "rediss:"
            ? { servername: /^[\d.]+$|:/.test(hostname) ? undefined : hostname }
            : undefined,
      };
    }
  } catch {}
  throw new InputError(
    "BAD_SETTING",
    "the queue must be redis://[user:password@]host[:port][/database], or rediss:// for TLS; " +
      "percent-encode any of / ? # % in a password",
  );
}

/** For last words to a server that may be away. Whatever they fail to tidy, a lease or an owner's key will. */
export function waitBriefly(work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, LAST_WORDS_MS);
    const finish = (): void => resolve(clearTimeout(timer));
    work.then(finish, finish);
  });
}
