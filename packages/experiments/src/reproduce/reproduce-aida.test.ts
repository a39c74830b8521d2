import { expect, test } from "vitest";
import { writeWordVectors } from "../../../linking/test/world.js";
import { scratch } from "../../../recognition/test/scratch.js";
import { reproduceAida } from "./reproduce-aida.js";

const data = process.env.NOMEN_DATA;
const path = scratch();

test("goes from the files to the priors' known accuracies", { timeout: 300_000 }, async ({ skip }) => {
  skip(!data, "set NOMEN_DATA to a folder with AIDA and WNED");
  const wordVectors = writeWordVectors(path("words.txt"));
  const [{ accuracy }] = await reproduceAida({ data, work: path("runs"), systems: ["prior"], wordVectors });
  expect(accuracy).toMatchObject({
    pooled: expect.closeTo(0.82, 2),
    msnbc: 586 / 656,
    aquaint: 604 / 727,
    ace2004: 217 / 257,
  });
});

test("an unknown system is refused before anything is read", async () => {
  const run = reproduceAida({ data: "none", work: path("runs"), systems: ["best"] });
  await expect(run).rejects.toThrow('unknown system "best"');
});
