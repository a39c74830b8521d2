import { expect, test } from "vitest";
import { scratch } from "../../../recognition/test/scratch.js";
import { keepRun } from "./keep-run.js";

const path = scratch();

test("a finished run is kept, but not passed off as one with other word vectors", async () => {
  const work = path("runs");
  let made = 0;
  const plan = { name: "run", fits: () => true, make: async () => ({ number: ++made }) };
  const run = (wordVectors) => keepRun({ work, options: { wordVectors } }, plan);
  expect([await run("a.txt"), await run("a.txt")]).toEqual([{ number: 1 }, { number: 1 }]);
  await expect(run("b.txt")).rejects.toMatchObject({ code: "VECTORS_MISMATCH" });
  await expect(run(undefined)).rejects.toMatchObject({ code: "VECTORS_MISMATCH" });
});
