import { type FileHandle, open } from "node:fs/promises";
import { describeCause, InputError, unreadableFile } from "@nomen/core";
import { fillFrom, widenHalves } from "@nomen/runtime/internal";
import { type Layout, NUMBER_BYTES, readLayout } from "./layouts.js";
import type { TensorView } from "./state-dict.js";

const FLOAT_TYPES = ["Float", "Half", "BFloat16", "Double"];

function damaged(file: string, reason: string): InputError {
  return new InputError("DAMAGED_MODEL", `is damaged: ${reason}`, { file });
}

/** A state dict that `torch.save` wrote, read one tensor at a time. Nothing in the file is run. */
export class PyTorchFile {
  readonly path: string;
  readonly #handle: FileHandle;
  readonly #layout: Layout;

  private constructor(path: string, handle: FileHandle, layout: Layout) {
    this.path = path;
    this.#handle = handle;
    this.#layout = layout;
  }

  static async open(path: string): Promise<PyTorchFile> {
    let handle: FileHandle | undefined;
    try {
      handle = await open(path);
      return new PyTorchFile(path, handle, await readLayout(handle));
    } catch (error) {
      await handle?.close();
      throw Object(error).syscall ? unreadableFile(path, error) : damaged(path, describeCause(error));
    }
  }

  /** Undefined when there is no such tensor. */
  shapeOf(name: string): readonly number[] | undefined {
    return this.#layout.tensors.get(name)?.shape;
  }

  /** Reads a tensor into an array of its size, row by row and in 32 bits. */
  async readInto(name: string, target: Float32Array): Promise<void> {
    const view = this.#layout.tensors.get(name)!;
    const { storage, offset, shape, strides } = view;
    if (!FLOAT_TYPES.includes(storage.type)) {
      const message = `${name} is stored as ${storage.type}; only ${FLOAT_TYPES.join(", ")} can be read`;
      throw new InputError("UNSUPPORTED_MODEL", message, { file: this.path });
    }
    const numberBytes = NUMBER_BYTES.get(storage.type)!;
    const span = shape.reduce((sum, size, axis) => sum + (size - 1) * strides[axis]!, 1);
    const extent = this.#layout.extents.get(storage.key);
    if (!extent || (offset + span) * numberBytes > extent.bytes)
      throw damaged(this.path, `${name} lies outside its data`);

    const values = isContiguous(view) ? target : new Float32Array(span);
    const stored =
      numberBytes === 4 ? values : numberBytes === 2 ? new Uint16Array(span) : new Float64Array(span);
    await fillFrom(this.path, this.#handle, stored, extent.start + offset * numberBytes);
    if (stored instanceof Uint16Array) widenHalves(stored, storage.type === "Half" ? "F16" : "BF16", values);
    else if (stored !== values) values.set(stored);
    if (values !== target) gather(values, view, target);
  }

  close(): Promise<void> {
    return this.#handle.close();
  }
}

/** Weights that were converted from TensorFlow are not: they are transposed views. */
function isContiguous({ shape, strides }: TensorView): boolean {
  return shape.every(
    (size, axis) => size === 1 || strides[axis] === shape.slice(axis + 1).reduce((a, b) => a * b, 1),
  );
}

function gather(values: Float32Array, { shape, strides }: TensorView, target: Float32Array): void {
  let next = 0;
  const walk = (axis: number, start: number): void => {
    const [size, stride] = [shape[axis]!, strides[axis]!];
    if (axis < shape.length - 1) for (let i = 0; i < size; i++) walk(axis + 1, start + i * stride);
    else for (let i = 0; i < size; i++) target[next++] = values[start + i * stride]!;
  };
  walk(0, 0);
}
