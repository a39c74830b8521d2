import { expect, test } from "vitest";
import { BufferPool } from "./buffer-pool.js";

function createPool(limit = 2 ** 30) {
  const live = new Set();
  const createBuffer = ({ size }) => {
    const buffer = { size, destroy: () => live.delete(buffer) };
    live.add(buffer);
    return buffer;
  };
  const limits = { maxBufferSize: 2 * limit, maxStorageBufferBindingSize: limit };
  const liveBytes = () => [...live].reduce((sum, { size }) => sum + size, 0);
  return { pool: new BufferPool({ limits, createBuffer }), live, liveBytes };
}

test("a released buffer serves a similar size, but not another usage", () => {
  const { pool } = createPool();
  // A large one in use leaves room for small idle ones.
  pool.acquireBuffer(2 ** 20, 1);
  const first = pool.acquireBuffer(9000, 1);
  pool.releaseBuffer(first);
  pool.settle();
  expect(pool.acquireBuffer(9000, 2)).not.toBe(first);
  expect(pool.acquireBuffer(10_000, 1)).toBe(first);
  expect(pool.acquireBuffer(10_000, 1)).not.toBe(first);
});

test("before a submission, only a kernel's output serves again, and none is destroyed", () => {
  const { pool, live } = createPool();
  const [output, written] = [pool.acquireOutput(9000, 1), pool.acquireBuffer(9000, 1)];
  for (const buffer of [output, written]) pool.releaseBuffer(buffer);
  expect([output, written]).not.toContain(pool.acquireBuffer(9000, 1));
  expect(pool.acquireOutput(9000, 1)).toBe(output);

  pool.releaseBuffer(output);
  for (const bytes of [2 ** 20, 2 ** 20 - 2 ** 17]) pool.releaseBuffer(pool.acquireOutput(bytes, 1));
  expect(live.has(output)).toBe(true);
  pool.settle();
  expect(live.has(output)).toBe(false);
});

test("however sizes vary, idle buffers are let go and those in use are not", () => {
  const { pool, live, liveBytes } = createPool();
  const held = pool.acquireBuffer(1024, 1);
  for (let bytes = 2 ** 20; bytes > 1000; bytes -= 997) {
    pool.releaseBuffer(pool.acquireBuffer(bytes, 1));
    pool.settle();
  }
  expect(liveBytes()).toBeLessThanOrEqual(1.5 * (2 ** 20 + 1024));
  expect(pool.numBytesAllocated).toBe(liveBytes());
  expect(live.has(held)).toBe(true);
});

test("rounding up never passes the limit", () => {
  const { pool } = createPool(9008);
  expect(pool.acquireBuffer(9000, 1).size).toBe(9008);
  expect(() => pool.createLasting(9012, 1)).toThrow(expect.objectContaining({ code: "OUT_OF_MEMORY" }));
});

test("a weight above the limit is refused with both sizes, and advice that helps", () => {
  expect(() => createPool(2 ** 27).pool.createLasting(250_002 * 1024 * 4, 1)).toThrow(
    /weight of 977 MiB is more than the 128 MiB.*--device cpu, or an encoder/,
  );
});

test("a lasting buffer is destroyed after the submission that follows its release", () => {
  const { pool, liveBytes } = createPool();
  const buffer = pool.createLasting(9000, 1);
  pool.releaseBuffer(buffer);
  expect(liveBytes()).toBe(9000);
  pool.settle();
  expect(liveBytes()).toBe(0);
});
