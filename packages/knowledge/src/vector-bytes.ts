// Little-endian 32-bit floats, which is the order of every machine that libsql runs on.

export function vectorToBytes(vector: ArrayLike<number>): Buffer {
  return Buffer.from(Float32Array.from(vector).buffer);
}

export function bytesToVector(bytes: Buffer): Float32Array {
  // The copy is aligned, which a slice of Node's pool may not be.
  return new Float32Array(new Uint8Array(bytes).buffer);
}

/** What is wrong with a vector, to follow its name in a message. */
export function vectorFault(vector: ArrayLike<number>, width: number): string | undefined {
  if (vector.length !== width)
    return `has ${vector.length} numbers, but the knowledge base's vectors have ${width}`;
  for (let index = 0; index < width; index++) {
    const value = vector[index];
    if (typeof value !== "number" || !Number.isFinite(Math.fround(value))) {
      return `has ${String(value)} at place ${index + 1}, where a finite number belongs`;
    }
  }
  return undefined;
}
