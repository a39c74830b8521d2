import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { openGpus } from "../../runtime/test/gpus.js";
import { expectClose, load, readTensors, temporaryFolder } from "../test/helpers.js";
import { writeRandomModel } from "../test/random-model.js";
import { writeEncoder } from "./index.js";

const [device] = await openGpus(["webgpu"]);

const newBase = (seed, folder = join(temporaryFolder(), "base")) =>
  writeRandomModel(folder, { seed, num_hidden_layers: 1 });

async function statesOf(encoder) {
  const states = encoder.device.run(() => encoder.encode([[2, 5, 6, 3]]));
  return states.data().finally(() => states.dispose());
}

async function save(encoder) {
  const folder = temporaryFolder();
  await writeEncoder(folder, encoder);
  return folder;
}

describe.skipIf(!device)("over 16-bit weights", () => {
  test("states are near the exact ones, and the weights are saved unrounded, if their file has not changed", async () => {
    const base = await newBase(0);
    const [rounded, exact] = [await load(base, { device, precision: 8 }), await load(base, { device })];
    expectClose(await statesOf(rounded), await statesOf(exact), 5e-3);
    for (const [i, { parameter, shape }] of rounded.tensors.entries()) {
      const isSame = String(await parameter.read()) === String(await exact.tensors[i].read());
      expect(isSame).toBe(shape.length === 1);
    }
    expect(await readTensors(await save(rounded))).toEqual(await readTensors(await save(exact)));
    await newBase(1, base);
    await expect(save(rounded)).rejects.toMatchObject({ code: "WRONG_BASE" });
  });

  test.each([
    [8, 8],
    [8, 32],
    [32, 8],
  ])("adapters trained at %i bits and merged at %i compute as the saved folder", async (first, precision) => {
    const encoder = await load(await newBase(0), { device, precision: first, train: { adapterRank: 2 } });
    for (const part of encoder.adapters) part.write((await part.read()).map((_, i) => 0.1 * Math.sin(i)));
    const before = await save(encoder);
    await encoder.mergeAdapters(precision);
    expect(await statesOf(encoder)).toEqual(await statesOf(await load(before, { device, precision })));
    expect(await readTensors(await save(encoder))).toEqual(await readTensors(before));
  });
});
