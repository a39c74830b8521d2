import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { inspect } from "node:util";
import type { Document } from "@nomen/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../recognition/test/scratch.js";
import { completion, findCities, type MockReply, startEndpoint } from "../test/mock-endpoint.js";
import { type PrelabelCounts, type PrelabelOptions, prelabel } from "./index.js";

const at = scratch();
const KEY = "sk-secret/0123456789";

async function label(
  inputs: (string | Document)[],
  options: Partial<PrelabelOptions> & { endpoint: string },
) {
  const result = { documents: [] as Document[], warnings: [] as string[], counts: {} as PrelabelCounts };
  const all = prelabel(inputs, {
    ...{ model: "large", types: ["city"], cache: false, retries: 0 },
    onProgress: (counts) => Object.assign(result.counts, counts),
    onWarning: (message) => result.warnings.push(message),
    ...options,
  });
  for await (const document of all) result.documents.push(document);
  return result;
}

function labelled(text: string, ...entities: [string, string][]): Document {
  const place = (name: string) => ({ start: text.indexOf(name), end: text.indexOf(name) + name.length });
  return { text, entities: entities.map(([name, type]) => ({ ...place(name), text: name, type })) };
}

test("documents come back in order, marked as model-labelled, and only their texts are sent", async () => {
  const { origin, calls } = await startEndpoint(async (call, count) => {
    await setTimeout(count === 1 ? 100 : 0);
    return findCities(call);
  });
  const first = { id: "id-7", text: "we flew to  Oslo", meta: { customer: "private" } };
  const { documents } = await label([first, "", "to Bergen"], { endpoint: origin, apiKey: KEY });
  const marks = { labelledTypes: ["city"], meta: { labelledBy: "model:large" } };
  expect(documents).toEqual([
    {
      ...marks,
      id: "id-7",
      ...labelled(first.text, ["Oslo", "city"]),
      meta: { ...first.meta, ...marks.meta },
    },
    { ...marks, ...labelled("") },
    { ...marks, ...labelled("to Bergen", ["Bergen", "city"]) },
  ]);
  expect(calls).toHaveLength(2);
  expect(calls[0]).toMatchObject({
    url: "/v1/chat/completions",
    headers: { authorization: `Bearer ${KEY}` },
    body: {
      model: "large",
      temperature: 0,
      response_format: { type: "json_schema", json_schema: { strict: true } },
    },
  });
  expect(JSON.stringify(calls)).not.toMatch(/private|id-7/);
});

test("a long document is sent in passages, and its offsets hold", async () => {
  const { endpoint, calls } = await startEndpoint();
  const text = `${"we flew 😀 to Oslo.\n\n".repeat(120)}${"and on ".repeat(300)}Bergen`;
  const [document] = (await label([text], { endpoint })).documents;
  const expected = Array.from(text.matchAll(/Oslo|Bergen/g), ({ index }) => index);
  expect(document!.entities!.map(({ start }) => start)).toEqual(expected);
  expect(Math.max(...calls.map(({ text }) => text.length))).toBeLessThanOrEqual(1000);
});

test("the examples show rare types, and none that is model-labelled or labelled in part", async () => {
  const { endpoint, calls } = await startEndpoint();
  const examples = [
    ...Array.from({ length: 50 }, (_, day) => labelled(`In Rome on day ${day}.`, ["Rome", "city"])),
    labelled("The Bank of Rome shut.", ["Bank of Rome", "firm"], ["Rome", "city"]),
    { ...labelled("Drafted in Pisa.", ["Pisa", "river"]), meta: { labelledBy: "model:other" } },
    { ...labelled("Partly in Bari.", ["Bari", "city"]), labelledTypes: ["city"] },
  ];
  const options = { endpoint, examples, types: undefined, shots: 2, guidelines: "Banks are firms." };
  const { warnings } = await label(["to Oslo"], options);
  const contents = calls[0]!.body.messages.map(({ content }) => content);
  expect(contents).toHaveLength(6);
  expect(contents[0]).toMatch(/\["city","firm"\].*Banks are firms/s);
  expect(contents[contents.indexOf("The Bank of Rome shut.") + 1]).toBe(
    '{"entities":[{"text":"Bank of Rome","type":"firm"}]}',
  );
  expect(warnings).toEqual([expect.stringContaining("2 of 53 examples are not shown")]);
  await label(["to Oslo"], { ...options, shots: 100 });
  expect(JSON.stringify(calls[1])).not.toMatch(/Pisa|Bari/);
});

test("a run that fails resumes from a private cache, which holds no key", async () => {
  const { endpoint, calls } = await startEndpoint((call, count) =>
    count === 3 ? { status: 500 } : findCities(call),
  );
  const options = { endpoint, cache: at(), apiKey: KEY, concurrency: 1 };
  const texts = ["to Oslo", "to Bergen", "to Rome"];
  await expect(label(texts, options)).rejects.toMatchObject({ code: "SERVICE_FAILED" });
  const { documents, counts } = await label(texts, options);
  expect(documents.map(({ entities }) => entities![0]!.text)).toEqual(["Oslo", "Bergen", "Rome"]);
  expect([calls.length, counts.sent, counts.cached]).toEqual([4, 1, 2]);
  expect((await label(texts, { ...options, model: "other" })).counts.cached).toBe(0);

  const files = readdirSync(options.cache, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".json"),
  );
  expect(files).toHaveLength(6);
  for (const name of files) expect(readFileSync(join(options.cache, name), "utf8")).not.toContain("secret");
  if (process.platform !== "win32") expect(statSync(options.cache).mode & 0o077).toBe(0);
});

test("it waits out a rate limit, and does without the fields that a model refuses", async () => {
  const refusal = (message: string): MockReply => ({ status: 400, body: { error: { message } } });
  const { endpoint, calls } = await startEndpoint((call, count) => {
    if (count === 1) return { status: 429, headers: { "retry-after": "0" } };
    if ("temperature" in call.body) return refusal("Unsupported value: 'temperature' does not support 0");
    if ("response_format" in call.body) return refusal("json_schema is not available");
    return completion(
      `<think>Is {"this"} one?</think>Here:\n\`\`\`json\n[{"text": "Oslo", "type": "City"}]\n\`\`\``,
    );
  });
  const { documents, warnings } = await label(["to Oslo", "in Oslo"], {
    endpoint,
    retries: 1,
    concurrency: 1,
  });
  expect(documents.map(({ entities }) => entities)).toMatchObject([
    [{ start: 3, type: "city" }],
    [{ start: 3 }],
  ]);
  expect([calls.length, warnings.length]).toEqual([5, 3]);
});

test.each([
  [completion("I see no entities."), "not the JSON"],
  [completion('{"entities": []}', "length"), "cut off"],
  [completion(null, "content_filter"), "declined"],
  [{ status: 400, body: { error: { message: "the context is too long" } } }, "400 the context is too long"],
])("a document with no usable answer is left unlabelled, and not cached: %#", async (reply, fault) => {
  const { endpoint } = await startEndpoint((call) => (call.text === "bad" ? reply : findCities(call)));
  const options = { endpoint, cache: at() };
  const { documents, warnings } = await label(["bad", "to Oslo"], options);
  expect([documents[0], documents[1]!.entities!.length]).toEqual([{ text: "bad" }, 1]);
  expect(warnings).toEqual([expect.stringContaining(fault)]);
  expect((await label(["bad", "to Oslo"], options)).counts).toMatchObject({
    unlabelled: 1,
    sent: 1,
    cached: 1,
  });
});

test("a model that labels nothing is not sent the whole corpus", async () => {
  const { endpoint, calls } = await startEndpoint(() => completion("Hello!"));
  await expect(label(Array(200).fill("to Oslo"), { endpoint })).rejects.toThrow("labels nothing");
  expect(calls.length).toBeLessThan(100);
  await expect(label(["to Oslo"], { endpoint })).rejects.toThrow("labels nothing");
});

test.each([
  [{ status: 401, body: { error: { message: "Incorrect key: sk-secret***6789" } } }, "refuses the key"],
  [
    { status: 404, body: { error: `no model for ${KEY} at ?key=query-secret\n\u001b[2J` } },
    "no model for *** at ?key=*** [2J;",
  ],
  [{ status: 429, body: { error: { message: "no credit", code: "insufficient_quota" } } }, "429 no credit"],
  [{ status: 400, body: `${"x".repeat(290)} ${KEY}` }, "labels nothing"],
  [{ body: "<html>A chat page</html>" }, "no chat completion"],
])("a failure that will not pass is not retried, and shows no key: %#", async (reply, message) => {
  const { endpoint, calls } = await startEndpoint(() => reply);
  const options = { endpoint: `${endpoint}/chat/completions?key=query-secret`, apiKey: KEY, retries: 3 };
  const error = await label(["to Oslo"], options).catch((error) => error);
  expect(error.message).toContain(message);
  expect(inspect(error, { depth: 9 })).not.toContain("secret");
  expect(calls.map(({ url }) => url)).toEqual(["/v1/chat/completions?key=query-secret"]);
});

test("neither a redirect nor the environment's proxy takes the texts elsewhere", async () => {
  const other = await startEndpoint();
  vi.stubEnv("http_proxy", other.origin).stubEnv("no_proxy", "").stubEnv("NO_PROXY", "");
  onTestFinished(() => void vi.unstubAllEnvs());
  const { endpoint, calls } = await startEndpoint(() => ({
    status: 307,
    headers: { location: `${other.endpoint}?t=1` },
  }));
  await expect(label(["to Oslo"], { endpoint, apiKey: KEY })).rejects.toThrow(
    `redirects to ${other.endpoint},`,
  );
  expect([calls.length, other.calls.length]).toEqual([1, 0]);
});

test("a silent server times out, an abort stops at once, and one that is not there is not waited for", async () => {
  const life = new AbortController();
  const { endpoint, stop } = await startEndpoint(({ text }) => {
    if (text === "abort") life.abort(new Error("enough"));
    return new Promise(() => {});
  });
  await expect(label(["to Oslo"], { endpoint, timeoutSeconds: 0.05 })).rejects.toThrow("no answer in 0.05 s");
  await expect(label(["abort"], { endpoint, signal: life.signal })).rejects.toThrow("enough");
  stop();
  await expect(label(["to Oslo"], { endpoint, retries: 6 })).rejects.toMatchObject({ code: "UNREACHABLE" });
});

test.each([
  [() => ({ endpoint: undefined }), "endpoint must be a URL"],
  [(url: string) => ({ endpoint: url.replace("//", "//me:secret@") }), "no user or password"],
  [() => ({ apiKey: "sk-secret\nx" }), "apiKey must be"],
  [() => ({ types: undefined }), "say what to find"],
])("bad options send nothing: %#", async (change, message) => {
  const { endpoint, calls } = await startEndpoint();
  const error = await label(["to Oslo"], { endpoint, ...change(endpoint) } as never).catch((error) => error);
  expect([error.code, error.message]).toEqual(["BAD_SETTING", expect.stringContaining(message)]);
  expect([error.message.includes("secret"), calls]).toEqual([false, []]);
});
