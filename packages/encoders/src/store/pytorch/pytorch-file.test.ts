import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRandom } from "@nomen/core";
import { expect, onTestFinished, test } from "vitest";
import {
  copyModel,
  device,
  expectClose,
  fixture,
  load,
  temporaryFolder,
  valuesOf,
} from "../../../test/helpers.js";
import { readHead } from "../../load-encoder.js";
import { PyTorchFile } from "./pytorch-file.js";

/** Made by scripts/parity/pytorch-files.py. */
const pathOf = (name) => join(fixture("bert").folder, "../pytorch", name);

function modelWith(content) {
  const folder = copyModel("bert");
  rmSync(join(folder, "model.safetensors"));
  writeFileSync(join(folder, "pytorch_model.bin"), content);
  return folder;
}

test.each(["zip.bin", "legacy.bin", "views.bin"])("%s gives transformers' logits", async (name) => {
  const [folder, { ids, logits }] = [modelWith(readFileSync(pathOf(name))), fixture("bert")];
  const encoder = await load(folder);
  const head = await readHead(folder, encoder, 3);
  expectClose(await valuesOf(() => device.dense(encoder.encode(ids), head)), logits);
});

test("floats of every width are read, and whole numbers are refused", async () => {
  const file = await PyTorchFile.open(pathOf("types.bin"));
  onTestFinished(() => file.close());
  const read = async (name) => {
    const values = new Float32Array(6);
    await file.readInto(name, values);
    return [...values];
  };
  for (const type of ["float16", "bfloat16", "float64"])
    expect(await read(`torch.${type}`)).toEqual([1.5, -0.25, 3, 0, 2 ** -20, -96]);
  expect(await read("transposed")).toEqual([1.5, 0, -0.25, 2 ** -20, 3, -96]);
  await expect(read("torch.int64")).rejects.toThrow("torch.int64 is stored as Long");
});

test("a call in the pickle is not made", async () => {
  const [original, trace] = [readFileSync(pathOf("legacy.bin")), join(temporaryFolder(), "trace")];
  const text = (value) => `U${String.fromCharCode(value.length)}${value}`;
  // In place of the format's version, PyTorch would call open(trace, "w").
  const call = `c__builtin__\nopen\n${text(trace)}${text("w")}\x86R.`;
  const content = original.toString("latin1").replace("M\xe9\x03.", call);
  expect(content).toContain(trace);
  await load(modelWith(Buffer.from(content, "latin1")));
  expect(existsSync(trace)).toBe(false);
});

test.each([
  ["empty", "zip.bin", (bytes) => bytes.subarray(0, 0), "it is not a file that PyTorch saved"],
  ["a pointer of Git's", "zip.bin", () => "version https://git-lfs", "it is not a file that PyTorch saved"],
  ["a cut archive", "zip.bin", (bytes) => bytes.subarray(0, -100), "it is cut short"],
  ["cut in its list", "legacy.bin", (bytes) => bytes.subarray(0, 900), "its list of tensors is cut short"],
  ["cut in its numbers", "legacy.bin", (bytes) => bytes.subarray(0, -4), "it is cut short"],
])("a file that is %s is named", async (_, name, damage, reason) => {
  const folder = modelWith(damage(readFileSync(pathOf(name))));
  await expect(load(folder)).rejects.toMatchObject({
    code: "DAMAGED_MODEL",
    message: `${join(folder, "pytorch_model.bin")}: is damaged: ${reason}`,
  });
});

test.each(["zip.bin", "legacy.bin"])("changed bytes in %s never give another kind of error", async (name) => {
  const [original, random, path] = [
    readFileSync(pathOf(name)),
    createRandom(name),
    join(temporaryFolder(), "file"),
  ];
  const outcomes = new Set();
  for (let round = 0; round < 40; round++) {
    const changed = Buffer.from(original);
    changed[random.below(round % 2 ? 600 : changed.length)] = random.below(256);
    writeFileSync(path, changed);
    const opening = PyTorchFile.open(path).then((file) => file.close());
    outcomes.add(await opening.catch((error) => error.code ?? error));
  }
  expect(outcomes).toEqual(new Set([undefined, "DAMAGED_MODEL"]));
});
