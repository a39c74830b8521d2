import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createWorkplace } from "./command.js";

const { at, run } = await createWorkplace();

test("compares a model with saved predictions, in the order given, on one page", async () => {
  const { code, stdout } = await run(
    "report --gold test.txt --predicted test.txt --model model --device cpu --threads 1 --out pages/report.html --json",
  );
  expect([code, JSON.parse(stdout)]).toEqual([0, { out: "pages/report.html", runs: ["test.txt", "model"] }]);
  const page = readFileSync(at("pages/report.html"), "utf8");
  expect(page).toContain("vectors for 20 gold entities");
  expect(page).toMatch(/model: [\d.]+ after epoch 10</);
});

test.each([
  ["--out bad.html", /say what to report on/],
  ["--model model --out train.txt", /train\.txt: the page's name must end in \.html/],
  ["--model absent --predicted train.txt --out bad.html", /differ in number, 10 and 32/],
  ["--model absent --out test.txt/bad.html", /bad\.html: cannot be written: a file is in the way/],
])("refuses %s before it loads a model", async (flags, message) => {
  const { code, stderr } = await run(`report --gold test.txt ${flags}`);
  expect([code, stderr, existsSync(at("bad.html"))]).toEqual([2, expect.stringMatching(message), false]);
});
