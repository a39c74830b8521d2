import type { FileHandle } from "node:fs/promises";
import { fromFdPromise } from "yauzl";
import { listTensors, type TensorView } from "./state-dict.js";
import { unpickle } from "./unpickle.js";

/** Where a storage lies in the file. */
export interface Extent {
  start: number;
  bytes: number;
}

export interface Layout {
  tensors: Map<string, TensorView>;
  /** By a storage's key. */
  extents: Map<string, Extent>;
}

export const NUMBER_BYTES: ReadonlyMap<string, number> = new Map(
  Object.entries({
    Double: 8,
    Float: 4,
    Half: 2,
    BFloat16: 2,
    Long: 8,
    Int: 4,
    Short: 2,
    Char: 1,
    Byte: 1,
    Bool: 1,
  }),
);

const ZIP_SIGNATURE = "504b0304";
/** The first pickle of the older format is this number. */
const LEGACY_SIGNATURE = "6cfc9c46f9206aa85019";
/** The list of a large encoder's tensors takes about 100 kB. */
const MAX_PICKLE_BYTES = 4e6;

/** Finds the tensors in a file that `torch.save` wrote. An error's message says what is wrong with it. */
export async function readLayout(handle: FileHandle): Promise<Layout> {
  const { size } = await handle.stat();
  const opening = (await readAt(handle, { start: 0, bytes: 32 })).toString("hex");
  const read = opening.startsWith(ZIP_SIGNATURE) ? readZip : opening.includes(LEGACY_SIGNATURE) && readLegacy;
  if (!read) throw new Error("it is not a file that PyTorch saved");
  const layout = await read(handle);
  if (layout.tensors.size === 0) throw new Error("it holds no state dict");
  for (const { start, bytes } of layout.extents.values())
    if (start + bytes > size) throw new Error("it is cut short");
  return layout;
}

async function readAt(handle: FileHandle, { start, bytes }: Extent): Promise<Buffer> {
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(bytes), 0, bytes, start);
  return buffer.subarray(0, bytesRead);
}

/** Since PyTorch 1.6: an uncompressed archive of one folder, with `data.pkl` and a `data/KEY` for each storage. */
async function readZip(handle: FileHandle): Promise<Layout> {
  const archive = await fromFdPromise(handle.fd, { autoClose: false }).catch(() => {
    throw new Error("it is cut short");
  });
  const records = new Map<string, Extent>();
  for await (const entry of archive.eachEntry()) {
    if (entry.compressionMethod !== 0) throw new Error("it was compressed after PyTorch saved it");
    const { fileDataStart } = await archive.readLocalFileHeaderPromise(entry, { minimal: true });
    records.set(entry.fileName.replace(/^[^/]*\//, ""), {
      start: fileDataStart,
      bytes: entry.uncompressedSize,
    });
  }
  const read = (name: string): Promise<Buffer> => {
    const { start = 0, bytes = 0 } = records.get(name) ?? {};
    return readAt(handle, { start, bytes: Math.min(bytes, MAX_PICKLE_BYTES) });
  };
  if (!records.has("data.pkl")) throw new Error("it is not a file that PyTorch saved");
  if (String(await read("byteorder")) === "big") throw new Error("its numbers are big-endian");
  return {
    tensors: listTensors(unpickle(await read("data.pkl")).value),
    extents: new Map([...records].map(([name, extent]) => [name.replace(/^data\//, ""), extent])),
  };
}

/** Before that: three pickles about the format, the state dict, its storages' keys, and each storage after its length. */
async function readLegacy(handle: FileHandle): Promise<Layout> {
  const head = await readAt(handle, { start: 0, bytes: MAX_PICKLE_BYTES });
  let at = 0;
  const [, , , stateDict, keys] = Array.from({ length: 5 }, () => {
    const { value, end } = unpickle(head, at);
    at = end;
    return value;
  });
  const tensors = listTensors(stateDict);
  const storages = new Map([...tensors.values()].map(({ storage }) => [storage.key, storage]));
  const extents = new Map<string, Extent>();
  for (const key of tensors.size > 0 && Array.isArray(keys) ? keys : []) {
    const { type = "", length = 0 } = storages.get(key) ?? {};
    const numberBytes = NUMBER_BYTES.get(type);
    if (!numberBytes) throw new Error("it holds more than a state dict");
    const stated = await readAt(handle, { start: at, bytes: 8 });
    if (stated.length < 8) throw new Error("it is cut short");
    if (Number(stated.readBigInt64LE()) !== length) throw new Error("its tensors do not match their list");
    extents.set(key, { start: at + 8, bytes: length * numberBytes });
    at += 8 + length * numberBytes;
  }
  return { tensors, extents };
}
