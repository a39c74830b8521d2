import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { describe, expect, test, vi } from "vitest";
import { folderWith, toLines } from "../../test/corpus-inputs.js";
import { type Answer, FAULTS, localService, reply } from "../../test/local-service.js";
import { buildCorpus } from "../corpus/build-corpus.js";
import { createDandelionAnnotator } from "./dandelion.js";
import { createSpotlightAnnotator } from "./spotlight.js";

const DATA = process.env.NOMEN_DATA;
const TOKEN = "s3cret<&>";
const DOCUMENT = { id: "act", text: "Ships of Åland." };
const ALAND = { start: 9, end: 14, id: "Åland_Islands" };

/** Offsets in code points, which is the harder of the two ways that a service may count. */
const offsetsIn = (text: string): number[] =>
  Array.from(text.matchAll(/Åland/g), ({ index }) => [...text.slice(0, index)].length);

const dandelion: Answer = (response, asked) => {
  const entity = { spot: "Åland", title: "Åland Islands", abstract: "An archipelago." };
  const annotations = offsetsIn(asked.fields.text!).map((start) => ({ start, end: start + 5, ...entity }));
  reply(200, { annotations })(response, asked);
};

const spotlight: Answer = (response, asked) => {
  const found = offsetsIn(asked.fields.text!).map((offset) => ({
    "@URI": "http://dbpedia.org/resource/%C3%85land_Islands",
    "@types": "Schema:Place,DBpedia:Island",
    "@surfaceForm": "Åland",
    "@offset": String(offset),
  }));
  reply(200, { "@text": asked.fields.text, Resources: found.length > 1 ? found : found[0] })(response, asked);
};

function filesIn(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(".json")).map((name) => join(folder, name));
}

function start(answer: Answer): ReturnType<typeof localService> {
  vi.stubEnv("DANDELION_TOKEN", TOKEN);
  vi.stubEnv("NOMEN_DATA", "");
  return localService(answer);
}

describe.each([
  ["Dandelion", createDandelionAnnotator, dandelion, "An archipelago."],
  ["Spotlight", createSpotlightAnnotator, spotlight, "Åland Islands; Island"],
])("%s", (_, create, answer, description) => {
  test("a long text goes in pieces, and offsets hold after emoji", async () => {
    const { options, asked } = await start(answer);
    const text = `  ${"🐟\r\nNets & traps of Åland. ".repeat(900)}${"x".repeat(25_000)}`;
    const found = await create(options).annotate({ id: "act", text });
    expect(found.map(({ start, end }) => text.slice(start, end))).toEqual(Array(900).fill("Åland"));
    expect(found[0]).toMatchObject({ id: "Åland_Islands", description });
    expect(Math.max(...asked.map(({ fields }) => fields.text!.length))).toBe(10_000);
  });

  test("an answer is asked for once, unless it is damaged or the settings change", async () => {
    const { options, asked, cache } = await start(answer);
    for (const _ of [1, 2]) expect(await create(options).annotate(DOCUMENT)).toMatchObject([ALAND]);
    expect(asked).toHaveLength(1);
    writeFileSync(filesIn(cache)[0]!, "[{");
    expect(await create(options).annotate(DOCUMENT)).toMatchObject([ALAND]);
    await create({ ...options, confidence: 0.9 }).annotate(DOCUMENT);
    expect(asked).toHaveLength(3);
  });

  test.each(Object.entries(FAULTS))("%s is reported, and not kept as an answer", async (_, fault) => {
    const { options, next } = await start(answer);
    next.push(fault);
    const failure = create({ ...options, timeoutSeconds: 0.5 }).annotate(DOCUMENT);
    await expect(failure).rejects.toThrow(/^act: .* failed: .*run it again/);
    expect(await create(options).annotate(DOCUMENT)).toMatchObject([ALAND]);
  });

  test("a text without entities gives none", async () => {
    const { options } = await start(answer);
    expect(await create(options).annotate({ id: "act", text: "Ships." })).toEqual([]);
  });

  test("a redirect is not followed", async () => {
    const { options, asked } = await start(reply(307, "", { location: "/elsewhere" }));
    await expect(create(options).annotate(DOCUMENT)).rejects.toThrow(/answered 307/);
    expect(asked).toHaveLength(1);
  });
});

test("a build that runs out of units goes on without paying twice", async () => {
  const { options, next, asked, cache } = await start(dandelion);
  const spent = { error: true, code: "error.authenticationError", message: "no units left", data: {} };
  next.push(dandelion, dandelion, reply(401, spent));
  const folder = folderWith({ "a.jsonl": toLines([1, 2, 3, 4].map((id) => ({ id, text: `${id} Åland` }))) });
  const annotator = createDandelionAnnotator({ ...options, retries: 3, language: "sv" });
  const build = { inputs: [folder], out: join(folder, "corpus"), annotator };

  await expect(buildCorpus(build)).rejects.toMatchObject({ code: "QUOTA_EXHAUSTED" });
  expect(asked).toHaveLength(3);
  expect((await buildCorpus(build)).splits.train.mentions).toBe(2);
  expect(asked).toHaveLength(5);
  expect(asked[0]!.fields).toMatchObject({ token: TOKEN, lang: "sv", min_confidence: "0.6" });
  expect(filesIn(cache).map((file) => readFileSync(file, "utf8").includes("s3cret"))).toEqual(
    Array(4).fill(false),
  );
});

test.each([
  [
    reply(404, { code: "error.invalidParameter", message: `no such token '${TOKEN}'` }),
    /check DANDELION_TOKEN/,
  ],
  [
    reply(400, { code: "error.unknown", message: `bad: ${TOKEN} ${encodeURIComponent(TOKEN)}` }),
    /400: bad: … …/,
  ],
  [reply(400, `<html>${TOKEN}</html>`), /answered 400/],
  [reply(200, TOKEN), /not a list of annotations/],
  [reply(500, TOKEN), /answered 500/],
])("Dandelion's echo of the token is not passed on (%#)", async (answer, cause) => {
  const { options } = await start(answer);
  const error = await createDandelionAnnotator(options)
    .annotate(DOCUMENT)
    .catch((error) => error);
  expect(error.message).toMatch(cause);
  expect(inspect(error, { depth: null })).not.toContain("s3cret");
});

test("a missing token, or a cache that cannot be written, costs no request", async () => {
  const { options, asked } = await start(dandelion);
  vi.stubEnv("NOMEN_CACHE", join(folderWith({ file: "" }), "file"));
  await expect(createDandelionAnnotator(options).annotate(DOCUMENT)).rejects.toThrow(/set NOMEN_CACHE/);
  vi.stubEnv("DANDELION_TOKEN", "");
  expect(() => createDandelionAnnotator(options)).toThrow(/set DANDELION_TOKEN/);
  expect(asked).toEqual([]);
});

test("an annotation that is not at its offset is left out, with a warning", async () => {
  const { options } = await start(reply(200, { annotations: [{ start: 2, spot: "Åland", title: "Åland" }] }));
  const onWarning = vi.fn();
  expect(await createDandelionAnnotator(options).annotate(DOCUMENT, { onWarning })).toEqual([]);
  expect(onWarning).toHaveBeenCalledWith(expect.stringMatching(/^act: .*"Åland" at 2/));
});

test("Spotlight's 403 is taken for throttling", async () => {
  const { options, next } = await start(spotlight);
  next.push(reply(403));
  expect(await createSpotlightAnnotator({ ...options, retries: 1 }).annotate(DOCUMENT)).toMatchObject([
    ALAND,
  ]);
});

describe.skipIf(!DATA)("recorded replies", () => {
  const recorded = (name: string): string => readFileSync(join(DATA!, "services", name), "utf8");

  test("Dandelion's give their spots, or the advice to check the token", async () => {
    const { options, next } = await start(reply(500));
    const outcomes = { annotated: 0, refused: 0 };
    for (const { request, response } of JSON.parse(recorded("dandelion/exchanges.json"))) {
      const body = JSON.parse(response.body);
      const text: string = body.text ?? request.form.text ?? "Un test";
      next.push(reply(response.status, response.body));
      // Another setting for each, or the cache would answer for a text that comes twice.
      const confidence = (outcomes.annotated + outcomes.refused) / 10;
      const found = createDandelionAnnotator({ ...options, confidence }).annotate({ id: "song", text });
      if (body.error) await expect(found).rejects.toMatchObject({ code: "BAD_TOKEN" });
      else {
        const spots = body.annotations.map(({ spot }: { spot: string }) => spot);
        expect((await found).map(({ start, end }) => text.slice(start, end))).toEqual(spots);
      }
      outcomes[body.error ? "refused" : "annotated"]++;
    }
    expect(outcomes).toEqual({ annotated: 5, refused: 4 });
  });

  test("Spotlight's gives its resources", async () => {
    const body = recorded("spotlight/annotate.json");
    const { options } = await start(reply(200, body));
    const found = await createSpotlightAnnotator(options).annotate({
      id: "news",
      text: JSON.parse(body)["@text"],
    });
    expect(found.map(({ start, id }) => `${start} ${id}`)).toEqual([
      "0 Brazil",
      "38 Petrobras",
      "140 Halliburton",
    ]);
  });
});
