import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { addAbortSignal, pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import createBunzip from "unbzip2-stream";

export interface ReadDumpOptions {
  /** Bytes of the file as it lies on the disk. A pipe has no total. */
  onBytes?: (bytes: number, total: number | undefined) => void;
  signal?: AbortSignal;
}

/** The unpacked bytes of a plain, `.bz2` or `.gz` file, or of stdin. */
export function readDump(path: string, options: ReadDumpOptions): AsyncIterable<Buffer> {
  const packed = readCounting(path, options);
  if (/\.bz2$/i.test(path)) return bunzip(packed);
  // The pipeline hands any failure to its last stream, whose reader reports it.
  return /\.gz$/i.test(path) ? pipeline(packed, createGunzip(), () => {}) : packed;
}

async function* readCounting(path: string, { onBytes, signal }: ReadDumpOptions): AsyncGenerator<Buffer> {
  const total = path === "-" ? undefined : (await stat(path)).size || undefined;
  const source = path === "-" ? process.stdin : createReadStream(path);
  let bytes = 0;
  for await (const chunk of signal ? addAbortSignal(signal, source) : source) {
    bytes += chunk.length;
    onBytes?.(bytes, total);
    yield chunk;
  }
}

/** A pipeline would drop the blocks that wait in it when one fails, and they tell where the damage is. */
async function* bunzip(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const blocks: Buffer[] = [];
  let isBroken = false;
  const unpacker = createBunzip()
    .on("data", (block: Buffer) => blocks.push(block))
    .on("error", () => {
      isBroken = true;
    });
  for await (const chunk of chunks) {
    unpacker.write(chunk);
    yield* blocks.splice(0);
    if (isBroken) break;
  }
  unpacker.end();
  yield* blocks;
  if (isBroken) throw new Error("its bzip2 data ends early or is not valid");
}
