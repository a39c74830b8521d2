// Every key expires unless a live sender or worker renews it, so a killed one leaves no texts behind for long.
import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { Redis } from "ioredis";
import { PREFIX, QUEUE } from "./messages.js";

const KEPT_SECONDS = 3600;
const LONGEST_PAUSE_SECONDS = 10;
/** The keys of workers that may be alive. Many servers deny CLIENT LIST, which would tell. */
const WORKERS = `${PREFIX}:workers`;
/** BullMQ makes most of these anew whenever they have been empty, and then they have no expiry. */
const QUEUE_KEYS = ["id", "meta", "events", "marker", "wait", "active", "completed", "failed", "stalled"];

/** Renews the queue's own keys, and those of some jobs. Returns the jobs that are gone. */
export async function keepKeys(redis: Redis, jobs: readonly string[] = []): Promise<string[]> {
  const keys = [...jobs, ...QUEUE_KEYS].map((name) => `${PREFIX}:${QUEUE}:${name}`);
  const replies = await redis.pipeline([...keys, WORKERS].map((key) => ["expire", key, KEPT_SECONDS])).exec();
  return jobs.filter((_, index) => replies?.[index]?.[1] === 0);
}

/** A worker is counted until it leaves, or has been silent for its lease. */
export function announceWorker(
  redis: Redis,
  lease: number,
): { announced: Promise<unknown>; leave(): Promise<unknown> } {
  const key = `${PREFIX}:worker:${randomUUID()}`;
  const life = new AbortController();
  const announce = (): Promise<unknown> =>
    Promise.allSettled([
      redis.set(key, "", "EX", Math.ceil(lease)),
      redis.sadd(WORKERS, key),
      keepKeys(redis),
    ]);
  const announced = announce();
  const repeat = async (): Promise<void> => {
    for (await announced; ; await announce())
      await setTimeout(1000 * Math.min(lease / 3, LONGEST_PAUSE_SECONDS), undefined, { signal: life.signal });
  };
  repeat().catch(() => {});
  return {
    announced,
    leave() {
      life.abort();
      return Promise.all([redis.del(key), redis.srem(WORKERS, key), keepKeys(redis)]);
    },
  };
}

export async function countWorkers(redis: Redis): Promise<number> {
  const keys = await redis.smembers(WORKERS);
  const states = keys.length > 0 ? await redis.mget(keys) : [];
  const gone = keys.filter((_, index) => states[index] === null);
  if (gone.length > 0) await redis.srem(WORKERS, gone);
  return keys.length - gone.length;
}
