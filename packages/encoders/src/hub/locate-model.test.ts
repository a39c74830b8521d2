import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { sendRange } from "../../../io/test/helpers.js";
import { expectClose, fixture, load, temporaryFolder, valuesOf } from "../../test/helpers.js";
import { COMMIT, startHub } from "../../test/mock-hub.js";
import { locateModel } from "./locate-model.js";

// The pauses between retries take no time.
vi.mock("node:timers/promises", () => ({ setTimeout: vi.fn(async () => {}) }));

const SMALL_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json"];
const failure = (code, text) => ({ code, message: expect.stringContaining(text) });
const list = (folder) => readdirSync(folder).sort();

describe("the cache", () => {
  test("is filled with a working model, laid out as huggingface_hub reads it", async () => {
    const { root, snapshot, files } = await startHub();
    const onProgress = vi.fn();
    const encoder = await load("acme/tiny", { onProgress });
    const { ids, states } = fixture("bert");
    expectClose(await valuesOf(() => encoder.encode(ids)), states);
    expect(readFileSync(join(root, "refs/main"), "utf8")).toBe(COMMIT);
    expect(list(snapshot)).toEqual([...SMALL_FILES, "model.safetensors"].sort());
    const bytes = files["model.safetensors"].length;
    expect(onProgress).toHaveBeenLastCalledWith({
      kind: "download",
      name: "acme/tiny/model.safetensors",
      bytes,
      totalBytes: bytes,
    });
  });

  test("is reused with no request, even about a file that the model lacks", async () => {
    const { hub, files, root, snapshot } = await startHub();
    delete files["tokenizer.json"];
    files["vocab.txt"] = "[UNK]";
    await locateModel("acme/tiny");
    expect(list(snapshot)).toContain("vocab.txt");
    expect(list(join(root, ".no_exist", COMMIT))).toContain("tokenizer.json");
    hub.requests.length = 0;
    expect(await locateModel("acme/tiny")).toBe(snapshot);
    expect(hub.requests).toEqual([]);
  });

  test.each(["google-bert/bert-base-cased", "FacebookAI/xlm-roberta-large", "distilbert/distilroberta-base"])(
    "holds %s under its owner when named without one",
    async (model) => {
      const { snapshot } = await startHub(model);
      expect(await locateModel(model.split("/")[1])).toBe(snapshot);
    },
  );

  test("moves with HF_HUB_CACHE", async () => {
    await startHub();
    const cache = temporaryFolder();
    vi.stubEnv("HF_HUB_CACHE", cache);
    expect(await locateModel("acme/tiny")).toBe(join(cache, "models--acme--tiny/snapshots", COMMIT));
  });

  test.each([
    ["HF_HUB_CACHE", "~/models", "models"],
    ["HUGGINGFACE_HUB_CACHE", "$HOME/models", "models"],
    ["HF_HOME", "~", "hub"],
    ["XDG_CACHE_HOME", "~/cache", "cache/huggingface/hub"],
  ])("is in the home folder with %s=%s", async (variable, value, place) => {
    const { home } = await startHub();
    vi.stubEnv("HOME", home)
      .stubEnv("USERPROFILE", home)
      .stubEnv("HF_HOME", undefined)
      .stubEnv(variable, value);
    expect(await locateModel("acme/tiny")).toBe(join(home, place, "models--acme--tiny/snapshots", COMMIT));
  });

  test.each(["HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"])("is all that is used under %s", async (variable) => {
    const { hub, snapshot } = await startHub();
    await locateModel("acme/tiny");
    hub.requests.length = 0;
    vi.stubEnv(variable, "1");
    expect(await locateModel("acme/tiny")).toBe(snapshot);
    await expect(locateModel("acme/other")).rejects.toThrow("offline mode is on");
    rmSync(join(snapshot, "model.safetensors"));
    await expect(locateModel("acme/tiny")).rejects.toThrow("offline mode is on");
    expect(hub.requests).toEqual([]);
  });

  test("is not spoilt by a hub that lacks the cached version", async () => {
    const { hub, root, snapshot } = await startHub();
    await locateModel("acme/tiny");
    rmSync(join(snapshot, "tokenizer_config.json"));
    hub.intercept = (_, response) => response.writeHead(404).end();
    await expect(locateModel("acme/tiny")).rejects.toMatchObject(failure("DOWNLOAD_FAILED", root));
    hub.intercept = undefined;
    expect(list(await locateModel("acme/tiny"))).toContain("tokenizer_config.json");
  });

  test("does not remember that weights were missing", async () => {
    const { hub } = await startHub();
    hub.intercept = ({ url }, response) => url.endsWith(".safetensors") && response.writeHead(404).end();
    await expect(locateModel("acme/tiny")).rejects.toMatchObject(
      failure("UNSUPPORTED_MODEL", "has no model.safetensors"),
    );
    hub.intercept = undefined;
    expect(list(await locateModel("acme/tiny"))).toContain("model.safetensors");
  });
});

describe("a revision", () => {
  const NEWER = "beef".padEnd(40, "1");

  test.each(["v1.0", "refs/pr/7", COMMIT])(
    "such as %s is fetched once, and leaves main alone",
    async (revision) => {
      const { hub, files, commits, refs, root, snapshot } = await startHub();
      commits[NEWER] = files;
      refs[revision] = COMMIT;
      expect(await locateModel(`acme/tiny@${revision}`)).toBe(snapshot);
      expect(await locateModel("acme/tiny")).toBe(join(root, "snapshots", NEWER));
      expect(existsSync(join(root, "refs", revision))).toBe(revision !== COMMIT);
      hub.requests.length = 0;
      expect(await locateModel(`acme/tiny@${revision}`)).toBe(snapshot);
      expect(hub.requests).toEqual([]);
    },
  );

  test.each(["v9", "9".repeat(40)])("that the model lacks is named (%s)", async (revision) => {
    await startHub();
    const name = `acme/tiny@${revision}`;
    await expect(locateModel(name)).rejects.toMatchObject(failure("UNKNOWN_MODEL", name));
  });

  test.each(["", "../../other", "a@b"])("is never %j", async (revision) => {
    const { hub } = await startHub();
    await expect(locateModel(`acme/tiny@${revision}`)).rejects.toThrow("no such model folder");
    expect(hub.requests).toEqual([]);
  });
});

describe("an older repository", () => {
  const PICKLE = readFileSync(join(fixture("bert").folder, "../pytorch/legacy.bin"));

  test("with a pickle, a list of pieces and no model_type loads, and then needs no request", async () => {
    const { hub, files } = await startHub();
    const { model_type, architectures, ...config } = JSON.parse(files["config.json"]);
    const pieces = Object.keys(JSON.parse(files["tokenizer.json"]).model.vocab);
    for (const name of Object.keys(files)) delete files[name];
    Object.assign(files, {
      "config.json": JSON.stringify(config),
      "vocab.txt": pieces.join("\n"),
      "pytorch_model.bin": PICKLE,
    });
    await load("acme/tiny");
    hub.requests.length = 0;
    const encoder = await load("acme/tiny");
    const { words, ids, states } = fixture("bert");
    expect(words[0].flatMap(encoder.tokenizer.encodeWord)).toEqual(ids[0].slice(1, -1));
    expectClose(await valuesOf(() => encoder.encode(ids)), states);
    expect(hub.requests).toEqual([]);
  });

  test("gives its safetensors if it has any, though Python cached its pickle", async () => {
    const { hub, files, snapshot } = await startHub();
    files["pytorch_model.bin"] = PICKLE;
    await locateModel("acme/tiny");
    rmSync(join(snapshot, "model.safetensors"));
    writeFileSync(join(snapshot, "pytorch_model.bin"), PICKLE);
    expect(list(await locateModel("acme/tiny"))).toContain("model.safetensors");
    expect(hub.requests.filter(({ url }) => url.endsWith(".bin"))).toEqual([]);
  });

  test.each(["deberta-v2", "camembert"])(
    "with only a SentencePiece model gives that (%s)",
    async (architecture) => {
      const { files } = await startHub();
      const { folder, words, ids } = fixture(architecture);
      delete files["tokenizer.json"];
      for (const name of readdirSync(folder)) files[name] = readFileSync(join(folder, name));
      expect(words[0].flatMap((await load("acme/tiny")).tokenizer.encodeWord)).toEqual(ids[0].slice(1, -1));
    },
  );
});

describe("a refusal is not remembered", () => {
  const NEWER = "beef".padEnd(40, "1");
  const without = (name) => (files) => delete files[name];
  const replacing = (name, content) => (files) => Object.assign(files, { [name]: content });

  test.each([
    ["no safetensors", without("model.safetensors")],
    ["no tokenizer", without("tokenizer.json")],
    ["another architecture", replacing("config.json", '{"model_type": "gpt2"}')],
    ["a broken config", replacing("config.json", "{")],
    ["damaged weights", replacing("model.safetensors", "damaged")],
  ])("of %s, once a later commit mends it", async (_, spoil) => {
    const { hub, files, commits, root } = await startHub();
    const mended = { ...files };
    spoil(files);
    await expect(load("acme/tiny")).rejects.toMatchObject({ name: "InputError" });
    commits[NEWER] = mended;
    await load("acme/tiny");
    expect(readFileSync(join(root, "refs/main"), "utf8")).toBe(NEWER);
    hub.requests.length = 0;
    await load("acme/tiny");
    expect(hub.requests).toEqual([]);
  });

  test("of a tokenizer that a mirror lacked for a while", async () => {
    const { hub } = await startHub();
    hub.intercept = ({ url }, response) => url.endsWith("tokenizer.json") && response.writeHead(404).end();
    await expect(load("acme/tiny")).rejects.toMatchObject({ code: "MISSING_TOKENIZER" });
    hub.intercept = undefined;
    expect((await load("acme/tiny")).tokenizer.size).toBe(42);
  });

  test("but it stands, in its own words, while the hub is down", async () => {
    const { hub, files } = await startHub();
    files["config.json"] = '{"model_type": "gpt2"}';
    await expect(load("acme/tiny")).rejects.toThrow("its architecture");
    await hub.close();
    await expect(load("acme/tiny")).rejects.toThrow("its architecture");
  });
});

describe("the hub", () => {
  test.each([
    ["HF_TOKEN", () => vi.stubEnv("HF_TOKEN", "secret")],
    ["the token file", (home) => writeFileSync(join(home, "token"), "secret\n")],
    ["HUGGING_FACE_HUB_TOKEN", () => vi.stubEnv("HUGGING_FACE_HUB_TOKEN", "secret")],
    [
      "the file at HF_TOKEN_PATH",
      (home) => {
        writeFileSync(join(home, "token"), "other");
        writeFileSync(join(home, "mine"), "secret\r\n");
        vi.stubEnv("HOME", home).stubEnv("USERPROFILE", home).stubEnv("HF_TOKEN_PATH", "~/mine");
      },
    ],
  ])("gets %s, and another origin does not", async (_, setToken) => {
    const { hub, store, home } = await startHub();
    setToken(home);
    await locateModel("acme/tiny");
    const tokens = ({ requests }) => [...new Set(requests.map(({ headers }) => headers.authorization))];
    expect(tokens(hub)).toEqual(["Bearer secret"]);
    expect(tokens(store)).toEqual([undefined]);
  });

  test("gets no token under HF_HUB_DISABLE_IMPLICIT_TOKEN", async () => {
    const { hub } = await startHub();
    vi.stubEnv("HF_TOKEN", "secret").stubEnv("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1");
    await locateModel("acme/tiny");
    expect(new Set(hub.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([undefined]));
  });

  test("is waited for when it throttles or hangs up, and weights that are cut off go on from there", async () => {
    const { hub, store, files } = await startHub();
    const faults = [
      (response) => response.writeHead(429, { ratelimit: '"resolvers";r=0;t=55' }).end(),
      (response) => response.destroy(),
    ];
    hub.intercept = (_, response) => faults.shift()?.(response);
    const [weights, sent] = [files["model.safetensors"], []];
    store.intercept = (request, response) => sent.push(sendRange(request, response, weights, { most: 4000 }));
    const onProgress = vi.fn();
    const folder = await locateModel("acme/tiny", { onProgress });
    expect(readFileSync(join(folder, "model.safetensors"))).toEqual(weights);
    expect(sent).toEqual([4000, 4000, weights.length - 8000]);
    expect(onProgress.mock.calls.flatMap(([{ retry }]) => retry ?? [])).toEqual([
      { reason: "it answered 429", seconds: 55 },
      { reason: "the connection was cut off", seconds: 2 },
    ]);
  });

  test("is followed to a renamed model", async () => {
    const { hub } = await startHub();
    hub.intercept = ({ url }, response) =>
      url.includes("/old/") && response.writeHead(307, { location: url.replace("/old/", "/tiny/") }).end();
    expect(list(await locateModel("acme/old"))).toContain("model.safetensors");
  });

  test.each([
    ["itself", ({ hub }) => hub.url],
    ["another origin", ({ store }) => store.url],
    ["no address", () => "http://["],
  ])("is given up when it only redirects to %s", async (_, locationOf) => {
    const mock = await startHub();
    mock.hub.intercept = (_, response) => response.writeHead(302, { location: locationOf(mock) }).end();
    await expect(locateModel("acme/tiny")).rejects.toMatchObject(
      failure("UNREACHABLE", "as a model hub does"),
    );
    expect(mock.store.requests).toEqual([]);
  });

  test.each([
    [401, "UNKNOWN_MODEL", "HF_TOKEN"],
    [403, "UNKNOWN_MODEL", "HF_TOKEN"],
    [404, "UNKNOWN_MODEL", "check the name"],
    [500, "UNREACHABLE", "it answered 500"],
    [200, "UNREACHABLE", "as a model hub does"],
  ])("answering a bare %i gives %s and caches nothing", async (status, code, text) => {
    const { hub, home } = await startHub();
    hub.intercept = (_, response) => response.writeHead(status).end();
    await expect(locateModel("acme/tiny")).rejects.toMatchObject(failure(code, text));
    expect(list(home)).toEqual([]);
  });

  test("is named when its port is closed", async () => {
    const { hub } = await startHub();
    await hub.close();
    await expect(locateModel("acme/tiny")).rejects.toMatchObject(
      failure("UNREACHABLE", `cannot reach ${new URL(hub.url).host}`),
    );
  });

  test("is given up after 30 seconds of silence", async () => {
    const { hub } = await startHub();
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => vi.useRealTimers());
    hub.intercept = () => vi.advanceTimersByTime(30_000);
    await expect(locateModel("acme/tiny")).rejects.toMatchObject(failure("UNREACHABLE", "no answer in 30 s"));
  });

  test("has HF_HUB_DOWNLOAD_TIMEOUT to start a download", async () => {
    const { store } = await startHub();
    vi.stubEnv("HF_HUB_DOWNLOAD_TIMEOUT", "90");
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => vi.useRealTimers());
    store.intercept = () => vi.advanceTimersByTime(90_000);
    await expect(locateModel("acme/tiny")).rejects.toThrow("no answer in 90 s");
  });

  test.each([
    [
      "cut off",
      "",
      (response) => response.writeHead(200, { "content-length": 99 }).write("cut", () => response.destroy()),
    ],
    ["altered", "its checksum is wrong", (response) => response.end("altered")],
    ["refused", "the server answered 500", (response) => response.writeHead(500).end()],
  ])("is asked again for weights that were %s", async (_, reason, answer) => {
    const { store, snapshot, files } = await startHub();
    store.intercept = (_, response) => {
      answer(response);
      return true;
    };
    await expect(locateModel("acme/tiny")).rejects.toMatchObject(
      failure("DOWNLOAD_FAILED", `acme/tiny/model.safetensors: ${reason}`),
    );
    expect(list(snapshot).filter((name) => !name.startsWith("."))).toEqual(SMALL_FILES);
    store.intercept = undefined;
    await locateModel("acme/tiny");
    expect(readFileSync(join(snapshot, "model.safetensors"))).toEqual(files["model.safetensors"]);
  });

  test("is asked only for the config of an unsupported architecture", async () => {
    const { hub, files } = await startHub();
    files["config.json"] = '{"model_type": "gpt2"}';
    await expect(locateModel("acme/tiny")).rejects.toMatchObject(
      failure("UNSUPPORTED_MODEL", "acme/tiny: its architecture"),
    );
    expect(hub.requests.filter(({ url }) => !url.endsWith("/config.json"))).toEqual([]);
  });

  test("is asked for the manifest of a model that Nomen saved", async () => {
    const { files } = await startHub();
    files["config.json"] = JSON.stringify({ ...JSON.parse(files["config.json"]), library_name: "nomen" });
    files["nomen.json"] = "{}";
    expect(list(await locateModel("acme/tiny"))).toContain("nomen.json");
  });

  test("is not asked about a path", async () => {
    const { hub } = await startHub();
    const { folder } = fixture("bert");
    expect(await locateModel(folder)).toBe(folder);
    await expect(locateModel(join(folder, "config.json"))).rejects.toThrow(
      "is a file, but a model is a folder",
    );
    await expect(locateModel("./absent")).rejects.toThrow("./absent: no such model folder");
    expect(hub.requests).toEqual([]);
  });
});
