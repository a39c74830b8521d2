import { basename } from "node:path";
import { InputError } from "@nomen/core";
import { SafetensorsFile } from "@nomen/runtime";
import { type EncoderConfig, PYTORCH_FILE } from "../config.js";
import type { WeightSpec } from "../families/family.js";
import { possibleNames } from "../weights.js";
import { checksumFile, stampOf } from "./checksum.js";
import { PyTorchFile } from "./pytorch/pytorch-file.js";
import type { Allocate } from "./reused-array.js";

type Wanted = Pick<WeightSpec, "names" | "shape">;
type TensorFile = SafetensorsFile | PyTorchFile;

function openTensors(path: string): Promise<TensorFile> {
  return basename(path) === PYTORCH_FILE ? PyTorchFile.open(path) : SafetensorsFile.open(path);
}

/**
 * A model's tensors, by the names that its family gives them. Weights held in 8 bits are read again when they
 * are saved, so it can be read after `close`, for as long as the file has the checksum that it had.
 */
export class WeightsFile {
  readonly path: string;
  readonly #config: EncoderConfig;
  #file: TensorFile | undefined;
  #stamp: string | undefined;
  #sha256: string | undefined;
  readonly #ahead = new Map<string, Promise<Float32Array>>();

  private constructor(file: TensorFile, config: EncoderConfig, stamp: string | undefined) {
    this.path = file.path;
    this.#file = file;
    this.#config = config;
    this.#stamp = stamp;
  }

  static async open(path: string, config: EncoderConfig): Promise<WeightsFile> {
    const stamp = stampOf(path);
    return new WeightsFile(await openTensors(path), config, stamp);
  }

  /** Opens the file for the length of `read`. */
  static async use<T>(
    path: string,
    config: EncoderConfig,
    read: (file: WeightsFile) => Promise<T>,
  ): Promise<T> {
    const file = await WeightsFile.open(path, config);
    return read(file).finally(() => file.close());
  }

  async checksum(): Promise<string> {
    if (this.#sha256) return this.#sha256;
    const sha256 = await checksumFile(this.path);
    if (stampOf(this.path) !== this.#stamp) throw this.#changed();
    this.#sha256 = sha256;
    return sha256;
  }

  has(name: string): boolean {
    return this.#storedName(this.#file!, name) !== undefined;
  }

  /** Refuses tensors that are missing or of another shape. */
  check(wanted: Wanted, file: TensorFile = this.#file!): void {
    for (const name of wanted.names) {
      const stored = this.#storedName(file, name);
      const found = stored && file.shapeOf(stored);
      if (String(found) === String(wanted.shape)) continue;
      const reason = found
        ? `${stored} is [${found}], but config.json implies [${wanted.shape}]`
        : `it has no ${name}`;
      throw new InputError("DAMAGED_MODEL", `is damaged: ${reason}`, { file: this.path });
    }
  }

  /** Starts on what `read` will be asked for, so that the caller can compute meanwhile. */
  readAhead(wanted: Wanted): void {
    const reading = this.#read(wanted);
    reading.catch(() => {});
    this.#ahead.set(String(wanted.names), reading);
  }

  /** The named tensors, stacked along their first axis. */
  read(wanted: Wanted, allocate?: Allocate): Promise<Float32Array> {
    const reading = this.#ahead.get(String(wanted.names));
    this.#ahead.delete(String(wanted.names));
    return reading ?? this.#read(wanted, allocate);
  }

  async #read(
    wanted: Wanted,
    allocate: Allocate = (length) => new Float32Array(length),
  ): Promise<Float32Array> {
    await this.#checkUnchanged();
    const file = this.#file ?? (await openTensors(this.path));
    try {
      this.check(wanted, file);
      const size = wanted.shape.reduce((a, b) => a * b);
      const values = allocate(wanted.names.length * size);
      for (const [i, name] of wanted.names.entries()) {
        await file.readInto(this.#storedName(file, name)!, values.subarray(i * size, (i + 1) * size));
      }
      await this.#checkUnchanged();
      return values;
    } finally {
      if (file !== this.#file) await file.close();
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#ahead.values());
    this.#ahead.clear();
    await this.#file?.close();
    this.#file = undefined;
  }

  #storedName(file: TensorFile, name: string): string | undefined {
    return possibleNames(this.#config, name).find((each) => file.shapeOf(each));
  }

  async #checkUnchanged(): Promise<void> {
    const stamp = stampOf(this.path);
    if (!this.#sha256 || stamp === this.#stamp) return;
    if (!stamp || (await checksumFile(this.path)) !== this.#sha256) throw this.#changed();
    this.#stamp = stamp;
  }

  #changed(): InputError {
    const message = "was changed or removed while a model was using it; put it back, or load the model again";
    return new InputError("WRONG_BASE", message, { file: this.path });
  }
}
