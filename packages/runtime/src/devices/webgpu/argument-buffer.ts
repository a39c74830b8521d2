import type { BufferPool } from "./buffer-pool.js";

const CAPACITY = 2 ** 18;
/** WebGPU's default for the offset of a binding. */
const ALIGNMENT = 256;

/** Gathers the numbers and indexes of many launches, so that they go to the GPU in one write. */
export class ArgumentBuffer {
  readonly #pool: BufferPool;
  readonly #queue: GPUQueue;
  #words = new Int32Array(CAPACITY / 4);
  #buffer: GPUBuffer | undefined;
  #used = 0;
  #capacity = 0;

  constructor(pool: BufferPool, queue: GPUQueue) {
    this.#pool = pool;
    this.#queue = queue;
  }

  /** A copy of `words` that the next submission can bind, as a uniform or as storage. */
  add(words: Int32Array): GPUBufferBinding {
    const size = Math.max(4, words.byteLength);
    if (this.#used + size > this.#capacity) this.upload();
    if (!this.#buffer) {
      this.#capacity = Math.max(CAPACITY, size);
      if (this.#words.byteLength < size) this.#words = new Int32Array(size / 4);
      const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST;
      this.#buffer = this.#pool.acquireBuffer(this.#capacity, usage);
    }
    const offset = this.#used;
    this.#words.set(words, offset / 4);
    this.#used = Math.min(this.#capacity, offset + Math.ceil(size / ALIGNMENT) * ALIGNMENT);
    return { buffer: this.#buffer, offset, size };
  }

  /** Call it before each submission. */
  upload(): void {
    if (!this.#buffer) return;
    this.#queue.writeBuffer(this.#buffer, 0, this.#words, 0, this.#used / 4);
    this.#pool.releaseBuffer(this.#buffer);
    [this.#buffer, this.#used] = [undefined, 0];
  }
}
