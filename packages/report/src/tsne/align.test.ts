import { expect, test } from "vitest";
import { align } from "./align.js";

const near = (points) => points.map((point) => point.map((value) => expect.closeTo(value, 9)));
const reference = [
  [-3, 0],
  [1, -2],
  [2, 2],
];

test.each([
  ["turned", ([x, y]) => [5 - y, x + 1]],
  ["mirrored", ([x, y]) => [y, x - 7]],
])("a layout that was moved and %s comes back", (_, move) => {
  expect(align(reference.map(move), reference)).toEqual(near(reference));
});

test("the first layout lies along its longest axis", () => {
  expect(
    align([
      [0, 0],
      [4, 3],
      [8, 6],
    ]),
  ).toEqual(
    near([
      [-5, 0],
      [0, 0],
      [5, 0],
    ]),
  );
});
