import { type FileHandle, open } from "node:fs/promises";
import { crc32 } from "node:zlib";
import { InputError, unreadableFile } from "@nomen/core";

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

export interface TensorToWrite {
  name: string;
  shape: readonly number[];
  /** The default is `F32`. `BF16` rounds 32-bit values to their upper halves. */
  dtype?: "F32" | "BF16" | "I8";
  /** Called when the tensor's turn comes, so that only one is in memory at a time. */
  read(): Promise<Float32Array | Int8Array>;
}

const LENGTH_BYTES = 8;
/** The format's own limit. */
const MAX_HEADER_BYTES = 100_000_000;
const FLOAT_BYTES = new Map([
  ["F32", 4],
  ["F16", 2],
  ["BF16", 2],
]);
const INTEGER_BYTES = new Map([["I8", 1]]);

/** Keys of the header's metadata, which other readers pass over. A file from elsewhere has none of them. */
const NOTES = "nomen";
const checksumKey = (name: string): string => `crc32/${name}`;

/** Always of one length, so that it can be filled in after the tensors. */
function checksumOf(content: string | NodeJS.ArrayBufferView): string {
  return crc32(content).toString(16).padStart(8, "0");
}

export const sizeOf = (shape: readonly number[]): number => shape.reduce((a, b) => a * b, 1);

function damaged(file: string, reason: string): InputError {
  return new InputError("DAMAGED_MODEL", `is damaged: ${reason}`, { file });
}

/** A safetensors file, read one tensor at a time. */
export class SafetensorsFile {
  readonly path: string;
  readonly #handle: FileHandle;
  readonly #entries = new Map<string, Entry>();
  #metadata: Record<string, string | undefined> = {};
  #dataStart = 0;

  private constructor(path: string, handle: FileHandle) {
    this.path = path;
    this.#handle = handle;
  }

  static async open(path: string): Promise<SafetensorsFile> {
    let file: SafetensorsFile | undefined;
    try {
      file = new SafetensorsFile(path, await open(path));
      await file.#readHeader();
      return file;
    } catch (error) {
      await file?.close();
      throw error instanceof InputError ? error : unreadableFile(path, error);
    }
  }

  /** Undefined when there is no such tensor. */
  shapeOf(name: string): readonly number[] | undefined {
    return this.#entries.get(name)?.shape;
  }

  /** The text that was written with the tensors. */
  readNotes(): string | undefined {
    const notes = this.#metadata[NOTES];
    if (notes === undefined || this.#metadata[checksumKey(NOTES)] === undefined) return undefined;
    this.#verify(NOTES, String(notes));
    return notes;
  }

  /** Reads a tensor into an array of its size. Floats are widened to 32 bits. */
  async readInto(name: string, target: Float32Array | Int8Array): Promise<void> {
    const { dtype, data_offsets } = this.#entries.get(name)!;
    const [start, end] = data_offsets;
    const readable = target instanceof Int8Array ? INTEGER_BYTES : FLOAT_BYTES;
    const bytes = readable.get(dtype);
    if (!bytes) {
      const message = `${name} is stored as ${dtype}; only ${[...readable.keys()].join(", ")} can be read`;
      throw new InputError("UNSUPPORTED_MODEL", message, { file: this.path });
    }
    if (end - start !== bytes * target.length) throw damaged(this.path, `${name} does not match its shape`);
    if (bytes === target.BYTES_PER_ELEMENT) {
      await this.#fill(target, this.#dataStart + start);
      return this.#verify(name, target);
    }

    const halves = new Uint16Array(target.length);
    await this.#fill(halves, this.#dataStart + start);
    this.#verify(name, halves);
    widenHalves(halves, dtype as "F16" | "BF16", target as Float32Array);
  }

  close(): Promise<void> {
    return this.#handle.close();
  }

  #verify(name: string, content: string | NodeJS.ArrayBufferView): void {
    const expected = this.#metadata[checksumKey(name)];
    if (expected === undefined || expected === checksumOf(content)) return;
    throw damaged(this.path, `${name === NOTES ? "its header" : name} does not match its checksum`);
  }

  async #readHeader(): Promise<void> {
    const { size } = await this.#handle.stat();
    const prefix = Buffer.alloc(LENGTH_BYTES);
    await this.#fill(prefix, 0);
    const headerBytes = Number(prefix.readBigUInt64LE());
    if (headerBytes > MAX_HEADER_BYTES) throw damaged(this.path, "it is not a safetensors file");
    const header = Buffer.alloc(headerBytes);
    await this.#fill(header, LENGTH_BYTES);
    this.#dataStart = LENGTH_BYTES + headerBytes;

    let entries: [string, Entry][];
    try {
      entries = Object.entries(JSON.parse(header.toString()));
    } catch {
      throw damaged(this.path, "its header is not valid JSON");
    }
    for (const [name, entry] of entries) {
      if (name === "__metadata__") {
        this.#metadata = Object(entry);
        continue;
      }
      if (!isCounts(entry?.shape) || !isCounts(entry.data_offsets) || entry.data_offsets.length !== 2) {
        throw damaged(this.path, `its header does not describe ${name}`);
      }
      if (this.#dataStart + entry.data_offsets[1] > size) throw damaged(this.path, "it is cut short");
      this.#entries.set(name, entry);
    }
  }

  #fill(target: ArrayBufferView, position: number): Promise<void> {
    return fillFrom(this.path, this.#handle, target, position);
  }
}

/** Fills an array from a place in an open weights file. */
export async function fillFrom(
  path: string,
  handle: FileHandle,
  target: ArrayBufferView,
  position: number,
): Promise<void> {
  const bytes = new Uint8Array(target.buffer, target.byteOffset, target.byteLength);
  for (let done = 0; done < bytes.length; ) {
    const { bytesRead } = await handle.read(bytes, done, bytes.length - done, position + done);
    if (bytesRead === 0) throw damaged(path, "it is cut short");
    done += bytesRead;
  }
}

export function widenHalves(halves: Uint16Array, dtype: "F16" | "BF16", target: Float32Array): void {
  const widened = dtype === "F16" ? float16Table() : bfloat16Table();
  for (let i = 0; i < halves.length; i++) target[i] = widened[halves[i]!]!;
}

function isCounts(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((item) => Number.isSafeInteger(item) && item >= 0);
}

function float16Table(): Float32Array {
  return new Float32Array(1 << 16).map((_, bits) => {
    const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
    if (exponent === 31) return fraction ? NaN : sign * Infinity;
    return sign * (exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14);
  });
}

function bfloat16Table(): Float32Array {
  return new Float32Array(new Uint32Array(1 << 16).map((_, bits) => bits << 16).buffer);
}

/** Rounds to the nearest, and a tie to the even one. */
function toBfloat16({ buffer, byteOffset, length }: Float32Array): Uint16Array {
  const words = new Uint32Array(buffer, byteOffset, length);
  return Uint16Array.from(words, (bits) => (bits + 0x7fff + ((bits >>> 16) & 1)) >>> 16);
}

function encodeHeader(header: object): Buffer {
  const json = Buffer.from(JSON.stringify(header));
  const head = Buffer.alloc(LENGTH_BYTES + Math.ceil(json.length / 8) * 8, " ");
  head.writeBigUInt64LE(BigInt(head.length - LENGTH_BYTES));
  json.copy(head, LENGTH_BYTES);
  return head;
}

/** Writes tensors and their checksums to a new file, and flushes it. Callers then swap it in. */
export async function writeSafetensors(
  path: string,
  tensors: readonly TensorToWrite[],
  notes?: string,
): Promise<void> {
  // transformers refuses a file that does not name its framework.
  const metadata: Record<string, string> = { format: "pt" };
  if (notes !== undefined)
    Object.assign(metadata, { [NOTES]: notes, [checksumKey(NOTES)]: checksumOf(notes) });
  const header: Record<string, unknown> = { __metadata__: metadata };
  let end = 0;
  for (const { name, shape, dtype = "F32" } of tensors) {
    const start = end;
    end += (FLOAT_BYTES.get(dtype) ?? 1) * sizeOf(shape);
    header[name] = { dtype, shape, data_offsets: [start, end] };
    metadata[checksumKey(name)] = checksumOf("");
  }

  const handle = await open(path, "wx");
  try {
    await handle.writeFile(encodeHeader(header));
    for (const tensor of tensors) {
      const given = await tensor.read();
      if (given instanceof Int8Array !== (tensor.dtype === "I8")) {
        throw new TypeError(`the values of ${tensor.name} do not match its dtype`);
      }
      const values = tensor.dtype === "BF16" ? toBfloat16(given as Float32Array) : given;
      const writing = handle.writeFile(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
      metadata[checksumKey(tensor.name)] = checksumOf(values);
      await writing;
    }
    const head = encodeHeader(header);
    for (let done = 0; done < head.length; ) {
      done += (await handle.write(head, done, head.length - done, done)).bytesWritten;
    }
    await handle.sync();
  } finally {
    await handle.close();
  }
}
