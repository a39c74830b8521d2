import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { createWorld, documents } from "../../../linking/test/world.js";
import { finishLinker } from "./keep-linker.js";

const { path, open } = createWorld();

test.each([
  ["the same run goes on from", 0, true],
  ["another run replaces", 1, false],
])("%s a stopped one's checkpoint, with no warning", async (_, seed, isResumed) => {
  const options = { ...(await open()).options, train: documents(5), epochs: 2, seed: 0, out: path("linker") };
  const stop = new AbortController();
  const onProgress = ({ kind }: { kind: string }) => kind === "checkpoint" && stop.abort();
  await expect(
    finishLinker({ ...options, checkpointSeconds: 0, signal: stop.signal, onProgress }),
  ).rejects.toThrow();
  expect(existsSync(`${options.out}.checkpoint`)).toBe(true);

  const [kinds, warnings]: [string[], string[]] = [[], []];
  await finishLinker({
    ...options,
    seed,
    onProgress: ({ kind }) => kinds.push(kind),
    onWarning: (message) => warnings.push(message),
  });
  expect([kinds.includes("resume"), warnings]).toEqual([isResumed, []]);
  expect([options.out, `${options.out}.checkpoint`].map(existsSync)).toEqual([true, false]);
});
