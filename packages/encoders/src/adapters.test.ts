import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createRandom } from "@nomen/core";
import { describe, expect, test, vi } from "vitest";
import {
  ARCHITECTURES,
  copyModel,
  device,
  expectClose,
  fixture,
  load,
  lossOf,
  readTensors,
  temporaryFolder,
  valuesOf,
} from "../test/helpers.js";
import { COMMIT, startHub } from "../test/mock-hub.js";
import { writeRandomModel } from "../test/random-model.js";
import { createMomentumCopy, readConfig, writeEncoder } from "./index.js";

const IDS = [[2, 5, 6, 7, 3]];
const statesOf = (encoder, ids = IDS) => valuesOf(() => encoder.encode(ids));

/** With adapters that change something, as trained ones do. */
async function loadAdapted(name, train = {}, seed = 0) {
  const [encoder, random] = [await load(name, { train: { adapterRank: 2, ...train } }), createRandom(seed)];
  for (const part of encoder.adapters) part.write((await part.read()).map(() => 0.1 * random.normal()));
  return encoder;
}

async function save(encoder, adapterOnly, destination = join(temporaryFolder(), "model")) {
  mkdirSync(destination, { recursive: true });
  await writeEncoder(destination, encoder, { adapterOnly: adapterOnly ? { destination } : undefined });
  return destination;
}

describe.each(ARCHITECTURES)("%s", (architecture) => {
  const { folder, ids, states } = fixture(architecture);

  test("starts unchanged, and only its adapters learn", async () => {
    const encoder = await load(folder, { train: { adapterRank: 2, frozenLayers: 1 } });
    expectClose(await statesOf(encoder, ids), states);
    expect(encoder.parameters.filter(({ trainable }) => trainable)).toEqual(encoder.adapters);
    expect(encoder.adapters.map(encoder.depthOf)).toEqual(Array(8).fill(2));
    device.backward(() => lossOf(encoder.encode(ids))).dispose();
    for (const { adapter } of encoder.tensors.filter(({ adapter }) => adapter)) {
      expect((await adapter.up.readGradient()).some(Boolean)).toBe(true);
    }
  });

  test.each([false, true])("gives the same states once saved (adapters only: %s)", async (adapterOnly) => {
    const encoder = await loadAdapted(folder, { frozenLayers: 1 });
    const adapted = await statesOf(encoder, ids);
    expect(Math.abs(adapted[0] - states[0])).toBeGreaterThan(1e-4);
    expectClose(await statesOf(await load(await save(encoder, adapterOnly)), ids), adapted);
  });
});

describe("over 8-bit weights", () => {
  const newBase = () => writeRandomModel(join(temporaryFolder(), "base"));

  test("what is not adapted is saved unrounded", async () => {
    const base = await newBase();
    const saved = await readTensors(await save(await loadAdapted(base, { frozenLayers: 1 })));
    const original = Object.entries(await readTensors(base));
    const changed = original.filter(
      ([name, { values }]) => String(values) !== String(saved[`bert.${name}`].values),
    );
    expect(changed.map(([name]) => name)).toEqual(
      Array(6).fill(expect.stringMatching(/layer\.1\..*weight$/)),
    );
  });

  test.each([8, 32])(
    "merging at %i bits computes exactly as the saved folder, and spares a sharer",
    async (precision) => {
      const base = await newBase();
      const [encoder, sharer] = [await loadAdapted(base, { frozenLayers: 1 }), await loadAdapted(base)];
      const [before, shared] = [await save(encoder), await statesOf(sharer)];
      await encoder.mergeAdapters(precision);
      expect(await statesOf(encoder)).toEqual(await statesOf(await load(before, { precision })));
      expect(await readTensors(await save(encoder))).toEqual(await readTensors(before));
      expect(await statesOf(sharer)).toEqual(shared);
    },
  );

  test("weights that changed since they were loaded are never saved", async () => {
    const base = await newBase();
    const encoder = await loadAdapted(base);
    await writeRandomModel(base, { seed: 1 });
    await expect(save(encoder)).rejects.toMatchObject({ code: "WRONG_BASE" });
  });

  test("a momentum copy holds the adapters alone, and follows them", async () => {
    const encoder = await loadAdapted(await newBase());
    const [copy, first] = [await createMomentumCopy(encoder), await statesOf(encoder)];
    expect(copy.parameters.map(({ shape }) => shape)).toEqual(encoder.adapters.map(({ shape }) => shape));
    for (const part of encoder.adapters) part.write((await part.read()).map((value) => 2 * value));
    expectClose(await statesOf(copy), first);
    copy.update(0);
    expectClose(await statesOf(copy), await statesOf(encoder));
  });

  test("models share their base until the last is disposed of", async () => {
    const base = await newBase();
    const folders = [
      await save(await loadAdapted(base), true),
      await save(await loadAdapted(base, {}, 1), true),
    ];
    const own = { device: { ...device }, precision: 8 };
    const [one, two] = await Promise.all(folders.map((folder) => load(folder, own)));
    expect(one.tensors.every(({ parameter }, i) => parameter === two.tensors[i].parameter)).toBe(true);
    const states = await statesOf(two);
    expect(await statesOf(one)).not.toEqual(states);

    const dispose = vi.spyOn(two.tensors[0].parameter, "dispose");
    one.dispose();
    one.dispose();
    expect(await statesOf(two)).toEqual(states);
    two.dispose();
    expect(dispose).toHaveBeenCalledOnce();
  });
});

describe("a folder of adapters", () => {
  async function savePair() {
    const [root, encoder] = [temporaryFolder(), await loadAdapted(fixture("bert").folder)];
    const base = join(root, "bases/tiny");
    cpSync(fixture("bert").folder, base, { recursive: true });
    const model = await save(await loadAdapted(base), true, join(root, "model"));
    return { root, base, model, states: await statesOf(encoder) };
  }

  test("holds no weights of its base, and no absolute path", async () => {
    const { root, model } = await savePair();
    expect(readdirSync(model)).not.toContain("model.safetensors");
    expect(readFileSync(join(model, "config.json"), "utf8")).not.toContain(root);
  });

  test("says when its base is missing, and finds it where it is told, or beside itself", async () => {
    const { root, base, model, states } = await savePair();
    renameSync(base, join(root, "moved"));
    await expect(load(model)).rejects.toMatchObject({
      code: "MISSING_BASE",
      message: expect.stringContaining(base),
    });
    expectClose(await statesOf(await load(model, { base: join(root, "moved") })), states);
    renameSync(join(root, "moved"), join(root, "tiny"));
    expectClose(await statesOf(await load(model)), states);
  });

  test("refuses a base with another checksum", async () => {
    const { base, model } = await savePair();
    await writeRandomModel(base);
    await expect(load(model)).rejects.toMatchObject({
      code: "WRONG_BASE",
      file: join(base, "model.safetensors"),
    });
  });

  test("fetches its base from the hub at its commit, though the model has changed since", async () => {
    const { root, files, commits } = await startHub();
    const encoder = await loadAdapted("acme/tiny");
    const model = await save(encoder, true);
    expect((await readConfig(model)).adapters.base).toEqual({
      name: "acme/tiny",
      commit: COMMIT,
      sha256: encoder.baseChecksum,
    });
    commits["1".repeat(40)] = { ...files, "model.safetensors": "other" };
    rmSync(root, { recursive: true });
    vi.stubEnv("HF_HUB_OFFLINE", "1");
    await expect(load(model)).rejects.toThrow(/acme\/tiny at commit c0ffee.* is missing.*offline mode is on/);
    vi.stubEnv("HF_HUB_OFFLINE", undefined);
    expectClose(await statesOf(await load(model)), await statesOf(encoder));
  });

  test("fetches a base that is a pickle too", async () => {
    const { root, files } = await startHub();
    delete files["model.safetensors"];
    files["pytorch_model.bin"] = readFileSync(join(fixture("bert").folder, "../pytorch/legacy.bin"));
    const encoder = await loadAdapted("acme/tiny");
    const [model, states] = [await save(encoder, true), await statesOf(encoder)];
    expectClose(await statesOf(await load(await save(encoder))), states);
    rmSync(root, { recursive: true });
    expectClose(await statesOf(await load(model)), states);
  });

  test.each([
    [2, 16],
    [0, 29],
  ])("trains on at rank %i, from where it was", async (adapterRank, trained) => {
    const { model, states } = await savePair();
    const encoder = await load(model, { train: { adapterRank } });
    expect(encoder.parameters.filter(({ trainable }) => trainable)).toHaveLength(trained);
    expectClose(await statesOf(encoder), states);
    await expect(load(model, { train: { adapterRank: 4 } })).rejects.toThrow("adapters have rank 2");
  });

  test("needs adapters, and never replaces its base", async () => {
    const base = copyModel("bert");
    await expect(save(await load(base), true)).rejects.toThrow("has no adapters");
    await expect(save(await loadAdapted(base), true, base)).rejects.toThrow("cannot replace it");
  });

  test("stored in version 1 gives the states that it gave", async () => {
    const stored = fileURLToPath(new URL("../test/stored/adapters-v1", import.meta.url));
    const { ids, states } = JSON.parse(readFileSync(`${stored}.json`, "utf8"));
    expectClose(await statesOf(await load(stored), ids), states);
  });
});
