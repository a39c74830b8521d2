import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { distinct, TINY_TRAINING } from "../../../packages/labelling/test/sitting.js";
import { browser, findBarriers, openTab, type Page } from "../../../packages/ui/test/browser.js";
import { createWorkplace, fromLines } from "./command.js";

const { at, write, start, run } = await createWorkplace();
const gold = distinct(100);
const LABEL = "label texts --types metal,river --project texts/p.nomen --no-by-name --device cpu --threads 1";

async function startLabel(flags: string) {
  const started = start(`${LABEL} ${flags}`);
  return { ...started, url: String((await once(started.child.stdout, "data"))[0]).trim() };
}

/** Marks the sentence as the gold data does, and waits for the next. Returns its text. */
async function labelByKeyboard(page: Page): Promise<string> {
  const sentence = page.locator("#sentence");
  const [id, text] = await sentence.evaluate(({ dataset, textContent }) => [dataset.id, textContent]);
  const wordsIn = (part: string): number => part.split(" ").filter(Boolean).length;
  const keys = ["Home", "Shift+End", "1", "Backspace"];
  for (const entity of gold.find((each) => each.text === text).entities) {
    keys.push("Home", ...Array(wordsIn(text.slice(0, entity.start))).fill("ArrowRight"));
    keys.push(
      ...Array(wordsIn(entity.text) - 1).fill("Shift+ArrowRight"),
      entity.type === "metal" ? "1" : "2",
    );
  }
  for (const key of [...keys, "Enter"]) await page.keyboard.press(key);
  // Enter does nothing just after late suggestions have come.
  const [next, late] = [page.locator(`#sentence:not([data-id="${id}"])`), page.getByText("accept again")];
  await next.or(late).waitFor();
  if (await late.isVisible()) await setTimeout(500).then(() => page.keyboard.press("Enter"));
  await next.waitFor();
  return text;
}

test.runIf(browser)(
  "from raw text to a model by keyboard, with a kill between",
  { timeout: 400_000 },
  async () => {
    mkdirSync(at("texts"));
    write("texts/raw.txt", gold.map(({ text }) => text).join("\n\n"));
    write("tiny.json", JSON.stringify(TINY_TRAINING));
    const first = await startLabel("--port 0 --encoder encoder --config tiny.json");
    const page = await openTab(first.url);
    const answered: string[] = [];
    while (answered.length < 25) answered.push(await labelByKeyboard(page));
    await page.getByText("It has learnt from 20 sentences.").waitFor();
    await page.getByText("The 95% interval is").waitFor();
    answered.push(await labelByKeyboard(page));
    await page.getByText("Suggestions from your model").waitFor();
    expect(await page.locator("#sentence mark").count()).toBeGreaterThan(0);
    expect(await findBarriers(page)).toEqual([]);
    while (answered.length < 30) answered.push(await labelByKeyboard(page));

    first.child.kill("SIGKILL");
    await page.getByText("The server cannot be reached.").waitFor();
    const second = await startLabel(`--port ${new URL(first.url).port}`);
    await page.reload();
    await page.getByText("30 labelled").waitFor();
    await page.getByText("It has learnt from 20 sentences.").waitFor();
    second.child.kill("SIGINT");
    expect(await second.ended).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/30 of 100 .* 6 held out\.\n$/),
    });

    const converted = await run("data convert texts/p.nomen texts/p.nomen:held-out");
    const byText = (a, b) => a.text.localeCompare(b.text);
    expect(fromLines(converted.stdout).sort(byText)).toMatchObject(
      gold.filter(({ text }) => answered.includes(text)).sort(byText),
    );

    const trained = await run(
      "train --train texts/p.nomen --test texts/p.nomen --encoder encoder --config tiny.json --epochs 20 --out own --threads 1 --json",
    );
    expect([trained.stderr, JSON.parse(trained.stdout).test.gold]).toEqual([
      expect.stringMatching(/\b24 sentences/),
      12,
    ]);
    const predicted = await run("predict --model own --threads 1", { stdin: "we saw the nile" });
    expect(fromLines(predicted.stdout)[0].entities).toMatchObject([{ text: "nile", type: "river" }]);
    const refused = await run("data convert texts/p.nomen:held-out --out texts/p.nomen");
    expect(refused.stderr).toContain("is an input too");
  },
);
