import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ofDeadProcess, sendRange, serve, temporaryFolder } from "../../test/helpers.js";
import { temporaryPath } from "../files/temporary-files.js";
import { cacheFolder, download } from "./download.js";

// The pauses between retries take no time.
vi.mock("node:timers/promises", () => ({ setTimeout: vi.fn(async () => {}) }));

const SHA256_OF_ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

test("saves a checked file in a new folder, and reports progress", async () => {
  const { url } = await serve((_, response) => response.end("abc"));
  const folder = join(temporaryFolder(), "new");
  const onProgress = vi.fn();
  await download(url, join(folder, "file"), { name: "letters", sha256: SHA256_OF_ABC, onProgress });
  expect(readdirSync(folder)).toEqual(["file"]);
  expect(readFileSync(join(folder, "file"), "utf8")).toBe("abc");
  expect(onProgress).toHaveBeenLastCalledWith({ kind: "download", name: "letters", bytes: 3, totalBytes: 3 });
});

test.each([
  [
    "refused",
    "the server answered 404",
    { sha256: SHA256_OF_ABC },
    (response) => response.writeHead(404).end("abc"),
  ],
  ["altered", "its checksum is wrong", { sha256: SHA256_OF_ABC }, (response) => response.end("abd")],
  [
    "cut off",
    "the connection was cut off",
    {},
    (response) => response.writeHead(200, { "content-length": 3 }).write("a", () => response.destroy()),
  ],
  ["always throttled", "the server answered 429", {}, (response) => response.writeHead(429).end()],
  [
    "put off for an hour",
    "the server answered 503, and asks for a pause of 60 minutes",
    {},
    (response) => response.writeHead(503, { "retry-after": 3600 }).end(),
  ],
])("a download that is %s leaves the old file and nothing else", async (_, reason, options, answer) => {
  const { url } = await serve((_, response) => answer(response));
  const folder = temporaryFolder();
  writeFileSync(join(folder, "file"), "old");
  await expect(download(url, join(folder, "file"), { name: "letters", ...options })).rejects.toMatchObject({
    code: "DOWNLOAD_FAILED",
    message: expect.stringContaining(`cannot download letters: ${reason}`),
  });
  expect(readdirSync(folder)).toEqual(["file"]);
  expect(readFileSync(join(folder, "file"), "utf8")).toBe("old");
});

test("two downloads of one file both succeed, and a killed one's remains go", async () => {
  const waiting = [];
  const { url } = await serve((_, response) => {
    response.write("a");
    if (waiting.push(response) === 2) for (const each of waiting) each.end("bc");
  });
  const file = join(temporaryFolder(), "file");
  writeFileSync(ofDeadProcess(temporaryPath(file, "partial")), "a");
  const options = { name: "letters", sha256: SHA256_OF_ABC };
  await Promise.all([download(url, file, options), download(url, file, options)]);
  expect(readdirSync(dirname(file))).toEqual(["file"]);
  expect(readFileSync(file, "utf8")).toBe("abc");
});

test("asks for nothing when the file cannot be written", async () => {
  const answer = vi.fn();
  const [{ url }, file] = [await serve(answer), join(temporaryFolder(), "file")];
  writeFileSync(file, "");
  await expect(download(url, join(file, "inside"), { name: "letters" })).rejects.toThrow(
    "a file is in the way",
  );
  expect(answer).not.toHaveBeenCalled();
});

describe("going on", () => {
  const CONTENT = Buffer.from(new Uint32Array(500_000).map((_, i) => i).buffer);
  const sha256 = createHash("sha256").update(CONTENT).digest("hex");
  const cut = (most, options) => (request, response) =>
    sendRange(request, response, CONTENT, { most, ...options });
  const status = (code, headers) => (_, response) => void response.writeHead(code, headers).end();

  /** Gives each of the answers once, and then the file. `sent` has the bytes of each. */
  async function start(...answers) {
    const sent = [];
    const { url } = await serve(
      (...call) => void sent.push((answers.shift() ?? cut(Infinity))(...call) ?? 0),
    );
    const file = join(temporaryFolder(), "file");
    const fetch = (options) => download(url, file, { name: "numbers", sha256, ...options });
    const expectWhole = (content = CONTENT) => {
      expect(readdirSync(dirname(file))).toEqual(["file"]);
      expect(readFileSync(file).equals(content)).toBe(true);
    };
    return { sent, file, fetch, expectWhole };
  }

  test.each([sha256, undefined])(
    "cut three times and throttled once, it fetches no byte twice (%#)",
    async (sum) => {
      const { sent, fetch, expectWhole } = await start(
        cut(700_001),
        status(429, { "retry-after": 7 }),
        cut(3),
        cut(1_100_000),
      );
      const onProgress = vi.fn();
      await fetch({ sha256: sum, onProgress });
      expectWhole();
      expect(sent).toEqual([700_001, 0, 3, 1_100_000, 199_996]);
      const reports = onProgress.mock.calls.flat();
      expect(reports.flatMap(({ retry }) => retry ?? [])).toEqual([
        { reason: "the server answered 429", seconds: 7 },
      ]);
      expect(reports.at(-1)).toMatchObject({ bytes: CONTENT.length, totalBytes: CONTENT.length });
    },
  );

  test("cuts do not use up the retries, so long as bytes come between them", async () => {
    const { sent, fetch, expectWhole } = await start(...Array(20).fill(cut(100_000)));
    await fetch();
    expectWhole();
    expect(sent).toHaveLength(20);
  });

  test("a server that falls silent is asked for the rest", async () => {
    const stall = (_, response) => void response.writeHead(200).write(CONTENT.subarray(0, 9));
    const { sent, fetch, expectWhole } = await start(stall);
    await fetch({ timeoutSeconds: 1 });
    expectWhole();
    expect(sent.at(-1)).toBe(CONTENT.length - 9);
  });

  test.each([
    ["ignores the range", (_, response) => void response.end(CONTENT)],
    ["refuses the range", status(416)],
    ["sends another range", status(206, { "content-range": "bytes 5-5/2000000" })],
  ])("it starts again if the server %s", async (_, answer) => {
    const { fetch, expectWhole } = await start(cut(1000), answer);
    await fetch();
    expectWhole();
  });

  test.each(['"first"', null])("parts of two versions are never joined (tag %s)", async (etag) => {
    const changed = Buffer.alloc(3000, "x");
    const { fetch, expectWhole } = await start(cut(1000, { etag }), (...call) =>
      sendRange(...call, changed, { etag: etag && '"second"' }),
    );
    await fetch({ sha256: undefined });
    expectWhole(changed);
  });

  test("the next run takes over from one that gave up, with pauses that double", async () => {
    const { sent, fetch, expectWhole } = await start(cut(1_800_000), ...Array(6).fill(status(503)));
    const pauses = [];
    await expect(fetch({ onProgress: ({ retry }) => retry && pauses.push(retry.seconds) })).rejects.toThrow(
      "503",
    );
    expect(pauses).toEqual([1, 2, 4, 8, 16]);
    await fetch();
    expectWhole();
    expect(sent.filter(Boolean)).toEqual([1_800_000, 200_000]);
  });

  test.each([
    ["a part", CONTENT.subarray(0, 1500), [1_998_500]],
    ["all of it", CONTENT, []],
    ["damaged bytes", Buffer.alloc(1500), [1_998_500, 2_000_000]],
  ])("it takes over from a killed run that left %s", async (_, left, expected) => {
    const { sent, file, fetch, expectWhole } = await start();
    writeFileSync(ofDeadProcess(temporaryPath(file, "partial")), left);
    await fetch();
    expectWhole();
    expect(sent).toEqual(expected);
  });
});

test("a cancelled download leaves nothing", async () => {
  const { url } = await serve((_, response) => response.write("a"));
  const [folder, controller] = [temporaryFolder(), new AbortController()];
  const options = {
    name: "letters",
    signal: controller.signal,
    onProgress: () => controller.abort("enough"),
  };
  await expect(download(url, join(folder, "file"), options)).rejects.toBe("enough");
  expect(readdirSync(folder)).toEqual([]);
});

test("the cache is in NOMEN_CACHE, else under XDG_CACHE_HOME", () => {
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv("XDG_CACHE_HOME", "shared").stubEnv("NOMEN_CACHE", "own");
  expect(cacheFolder()).toBe("own");
  vi.stubEnv("NOMEN_CACHE", "");
  expect(cacheFolder()).toBe(join("shared", "nomen"));
  vi.stubEnv("NOMEN_CACHE", "~/$XDG_CACHE_HOME/$NO_SUCH_VARIABLE/~");
  expect(cacheFolder()).toBe(`${homedir()}/shared/$NO_SUCH_VARIABLE/~`);
});
