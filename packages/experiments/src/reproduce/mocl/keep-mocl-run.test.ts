import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../../recognition/test/scratch.js";
import { keepMoclRun, nameMoclRun } from "./keep-mocl-run.js";
import { planMocl } from "./plan-mocl.js";

const path = scratch();
const [{ run }] = planMocl({ domains: ["music"], systems: ["joint-mocl"], encoder: "encoder", epochs: 1 });

/** Opens a copy of the stored run. Its encoder does not exist, so it cannot be made anew. */
function openStored(fields) {
  const work = path("runs");
  cpSync(new URL("../../../test/stored/mocl-v1", import.meta.url), work, { recursive: true });
  const file = join(work, nameMoclRun(run), "run.json");
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), ...fields }));
  return keepMoclRun(run, work, {});
}

test("a run of format 1 is found under its name, and opens", async () => {
  // Without its recipe's settings, which a release may retune.
  expect(await openStored({ recipe: {} })).toMatchObject({ version: 1, gold: 2, history: [{ epoch: 1 }] });
});

test("a run of a recipe that has since been retuned is not passed off as today's", async () => {
  const retuned = openStored({ recipe: { "mocl.negatives": 5 } });
  await expect(retuned).rejects.toThrow(
    /run\.json: was run when the recipe's mocl\.negatives was 5, and now it is 2;/,
  );
});

test.each([{ f1: "high" }, { version: 2 }, { name: "another" }])(
  "a kept run with %j is refused",
  async (fields) => {
    await expect(openStored(fields)).rejects.toMatchObject({
      code: "BAD_RECORD",
    });
  },
);
