import type { Point } from "./tsne.js";

function centred(points: readonly Point[]): Point[] {
  const mean = (axis: 0 | 1): number => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  const [middleX, middleY] = [mean(0), mean(1)];
  return points.map(([x, y]) => [x - middleX, y - middleY]);
}

function turned(points: readonly Point[], angle: number): Point[] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
}

/** The turn that brings the points nearest to their partners. A larger `fit` is nearer. */
function bestTurn(points: readonly Point[], partners: readonly Point[]): { angle: number; fit: number } {
  let [along, across] = [0, 0];
  for (const [i, [x, y]] of points.entries()) {
    const [u, v] = partners[i]!;
    along += x * u + y * v;
    across += x * v - y * u;
  }
  return { angle: Math.atan2(across, along), fit: Math.hypot(along, across) };
}

const mirrored = (points: readonly Point[]): Point[] => points.map(([x, y]) => [x, -y]);

/**
 * Which way a t-SNE layout faces is chance, and would look like a difference between runs. So it is turned, and
 * perhaps mirrored, to match a layout of the same things; or with none, to be wider than it is tall.
 */
export function align(layout: readonly Point[], reference?: readonly Point[]): Point[] {
  const points = centred(layout);
  const mirror = mirrored(points);
  // The turn onto the mirror image is twice that which lays the longest axis flat.
  if (!reference) return turned(points, bestTurn(points, mirror).angle / 2);
  const [plain, flipped] = [bestTurn(points, reference), bestTurn(mirror, reference)];
  return plain.fit >= flipped.fit ? turned(points, plain.angle) : turned(mirror, flipped.angle);
}
