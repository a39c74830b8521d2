/** Scales a vector to length 1 in place, and returns the length that it had. Zeros stay as they are. */
export function scaleToUnit(vector: Float32Array): number {
  let squares = 0;
  for (let i = 0; i < vector.length; i++) squares += vector[i]! * vector[i]!;
  const length = Math.sqrt(squares);
  const factor = length > 0 ? 1 / length : 0;
  for (let i = 0; i < vector.length; i++) vector[i]! *= factor;
  return length;
}
