import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openDevice, SafetensorsFile, writeSafetensors } from "@nomen/runtime";
import * as tf from "@tensorflow/tfjs-core";
import { expect, onTestFinished } from "vitest";
import { loadEncoder } from "../src/index.js";

export const ARCHITECTURES = [
  "bert",
  "distilbert",
  "roberta",
  "xlm-roberta",
  "electra",
  "camembert",
  "deberta-v2",
];

export const device = await openDevice({ threads: 1 });

/** A checkpoint and transformers' answers for it, made by scripts/parity/tiny-encoders.py. */
export function fixture(architecture) {
  const folder = fileURLToPath(new URL(`fixtures/${architecture}`, import.meta.url));
  const answers = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));
  return {
    folder,
    words: answers.map(({ words }) => words),
    ids: answers.map(({ ids }) => ids),
    states: answers.flatMap(({ states }) => states),
    logits: answers.flatMap(({ logits }) => logits),
  };
}

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "nomen-encoders-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A copy of a fixture, with `settings` laid over its config. */
export function copyModel(architecture, settings = {}) {
  const folder = temporaryFolder();
  cpSync(fixture(architecture).folder, folder, { recursive: true });
  const file = join(folder, "config.json");
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), ...settings }));
  return folder;
}

export async function readTensors(folder) {
  const path = join(folder, "model.safetensors");
  const bytes = readFileSync(path);
  const { __metadata__, ...header } = JSON.parse(bytes.toString("utf8", 8, 8 + bytes.readUInt32LE()));
  const file = await SafetensorsFile.open(path);
  const tensors = {};
  for (const [name, { shape }] of Object.entries(header)) {
    tensors[name] = { shape, values: new Float32Array(shape.reduce((a, b) => a * b)) };
    await file.readInto(name, tensors[name].values);
  }
  await file.close();
  return tensors;
}

export async function renameTensors(folder, rename) {
  const tensors = Object.entries(await readTensors(folder));
  const path = join(folder, "model.safetensors");
  rmSync(path);
  await writeSafetensors(
    path,
    tensors.map(([name, { shape, values }]) => ({ name: rename(name), shape, read: async () => values })),
  );
}

/** Loads an encoder for the length of one test. */
export async function load(name, options = {}) {
  const encoder = await loadEncoder(name, { device, ...options });
  onTestFinished(() => encoder.dispose());
  return encoder;
}

export async function valuesOf(compute) {
  const tensor = device.run(compute);
  const values = [...(await tensor.data())];
  tensor.dispose();
  return values;
}

/** Uneven weights, since a plain sum of normalised rows has hardly any gradient. */
export function lossOf(states) {
  const weights = Float32Array.from({ length: states.size }, (_, i) => Math.sin(i));
  return tf.sum(tf.mul(states, tf.tensor(weights, states.shape)));
}

export function expectClose(actual, expected, tolerance = 2e-5) {
  expect(actual.length).toBe(expected.length);
  expect(Math.max(...Array.from(actual, (value, i) => Math.abs(value - expected[i])))).toBeLessThan(
    tolerance,
  );
}
