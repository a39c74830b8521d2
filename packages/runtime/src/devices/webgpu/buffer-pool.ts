import { outOfMemory, weightTooLarge } from "../out-of-memory.js";

const SMALLEST = 256;

/** Idle buffers are destroyed once the pool would hold this many times the most that was ever in use. */
const SLACK = 1.5;

/** Four sizes to each doubling, so that batches of nearly the same shape share their buffers. */
function roundUp(bytes: number): number {
  if (bytes <= SMALLEST) return SMALLEST;
  const step = 2 ** (Math.floor(Math.log2(bytes)) - 2);
  return Math.ceil(bytes / step) * step;
}

/**
 * Stands in for TensorFlow.js's buffer manager, whose names it keeps. That one keeps every buffer of every
 * exact size for ever, and packed batches are seldom the same size twice.
 *
 * Kernels run in the order of their launches, so one's output buffer can serve the next at once. But a write
 * from the host, or destroying a buffer, would overtake commands that are not yet submitted, and so must wait.
 */
export class BufferPool {
  numBytesUsed = 0;
  numBytesAllocated = 0;
  #mostUsed = 0;
  readonly #device: GPUDevice;
  readonly #largest: number;
  readonly #shelfOf = new WeakMap<GPUBuffer, Set<GPUBuffer>>();
  /** Idle buffers by size and usage. */
  readonly #shelves = new Map<string, Set<GPUBuffer>>();
  /** The same buffers, the longest idle first. */
  readonly #idle = new Set<GPUBuffer>();
  readonly #outputs = new WeakSet<GPUBuffer>();
  /** Released since the last submission. */
  readonly #waiting: GPUBuffer[] = [];

  constructor(device: GPUDevice) {
    this.#device = device;
    const limit = Math.min(device.limits.maxBufferSize, device.limits.maxStorageBufferBindingSize);
    this.#largest = limit - (limit % 16);
  }

  /** At least `bytes` long, with any contents. The host may write to it. */
  acquireBuffer(bytes: number, usage: number): GPUBuffer {
    return this.#acquire(bytes, usage, false);
  }

  /** The same, but only a kernel may write to it. */
  acquireOutput(bytes: number, usage: number): GPUBuffer {
    return this.#acquire(bytes, usage, true);
  }

  #acquire(bytes: number, usage: number, isOutput: boolean): GPUBuffer {
    if (bytes > this.#largest) throw outOfMemory(this.#describeExcess("tensor", bytes));
    const size = Math.min(roundUp(bytes), this.#largest);
    const key = `${size} ${usage} ${isOutput}`;
    const shelf = this.#shelves.get(key) ?? new Set();
    this.#shelves.set(key, shelf);
    this.numBytesUsed += size;
    this.#mostUsed = Math.max(this.#mostUsed, this.numBytesUsed);

    const [spare] = shelf;
    if (spare) return this.#unshelve(spare);
    this.numBytesAllocated += size;
    for (const idle of this.#idle) {
      if (this.numBytesAllocated <= SLACK * this.#mostUsed) break;
      this.numBytesAllocated -= idle.size;
      this.#shelfOf.delete(this.#unshelve(idle));
      this.#waiting.push(idle);
    }
    const buffer = this.#device.createBuffer({ size, usage });
    this.#shelfOf.set(buffer, shelf);
    if (isOutput) this.#outputs.add(buffer);
    return buffer;
  }

  /** Zeros, outside the pool, for what lives as long as a model does. Releasing it destroys it. */
  createLasting(bytes: number, usage: number): GPUBuffer {
    if (bytes > this.#largest) throw weightTooLarge(this.#describeExcess("weight", bytes));
    return this.#device.createBuffer({ size: Math.max(bytes, 4), usage });
  }

  releaseBuffer(buffer: GPUBuffer): void {
    if (this.#outputs.has(buffer)) this.#takeBack(buffer);
    else this.#waiting.push(buffer);
  }

  /** Call it after each submission. */
  settle(): void {
    for (const buffer of this.#waiting.splice(0)) this.#takeBack(buffer);
  }

  dispose(): void {
    this.#device.destroy();
  }

  #takeBack(buffer: GPUBuffer): void {
    const shelf = this.#shelfOf.get(buffer);
    if (shelf) {
      this.numBytesUsed -= buffer.size;
      shelf.add(buffer);
      this.#idle.add(buffer);
    } else {
      buffer.destroy();
    }
  }

  #unshelve(buffer: GPUBuffer): GPUBuffer {
    this.#shelfOf.get(buffer)!.delete(buffer);
    this.#idle.delete(buffer);
    return buffer;
  }

  #describeExcess(what: string, bytes: number): string {
    const [wanted, limit] = [Math.ceil(bytes / 2 ** 20), Math.floor(this.#largest / 2 ** 20)];
    return `a ${what} of ${wanted} MiB is more than the ${limit} MiB that this GPU allows in one`;
  }
}
