import { writeFileSync } from "node:fs";
import { readLabelledDocuments } from "@nomen/datasets";
import { buildKnowledgeBase } from "@nomen/knowledge";
import { expect, test } from "vitest";
import { labelled } from "../../recognition/test/corpus.js";
import { scratch } from "../../recognition/test/scratch.js";
import { browser, findBarriers, openTab, type Page, PHONE } from "../../ui/test/browser.js";
import { sit } from "./sitting.js";

const path = scratch();
const TEXT = "We saw cast iron on the Rio Negro <b>.";

async function open(options = {}, device = {}) {
  const sitting = await sit({ documents: [{ text: TEXT }], heldOut: 0, ...options });
  const page = await openTab(sitting.url, device);
  await page.locator(options.token ? "input" : "#sentence").waitFor();
  return { ...sitting, page };
}

async function press(page: Page, keys: string): Promise<void> {
  for (const key of keys.split(" "))
    await page.keyboard.press(key.replace(/(Left|Right|Up|Down)$/, "Arrow$1"));
}

const marksOn = (page: Page): Promise<string[]> =>
  page
    .locator("#sentence mark")
    .evaluateAll((marks) => marks.map((mark) => `${mark.textContent}|${mark.dataset.type}`));
const word = (page: Page, text: string) => page.locator("#sentence").getByText(text, { exact: true });
const finished = (page: Page) => page.getByText("Every sentence has an answer").waitFor();

test.runIf(browser)(
  "by keyboard: mark, mend an edge, nest, undo, add a type, go back and search",
  async () => {
    const { page, project } = await open();
    expect(await page.locator("#sentence").textContent()).toBe(TEXT);
    await press(page, "Right Right Right Right 2 1");
    expect(await marksOn(page)).toEqual(["iron|metal"]);
    await press(page, "Shift+Left Shift+Digit1 Right Right Right Shift+Right 2 Backspace u");
    expect(await marksOn(page)).toEqual(["cast iron|metal", "Rio Negro|river"]);
    await press(page, "n Left Right t");
    await page.keyboard.type("first word\n");
    await expect.poll(() => marksOn(page)).toEqual(["cast iron|metal", "Rio Negro|river", "Rio|first word"]);

    await page.reload();
    await page.getByText("not stored until you accept").waitFor();
    expect(await findBarriers(page)).toEqual([]);
    await press(page, "Enter");
    await finished(page);
    const stored = async () => (await readLabelledDocuments(project))[0].entities.map(({ text }) => text);
    expect(await stored()).toEqual(["cast iron", "Rio Negro", "Rio"]);

    await press(page, "u");
    await page.getByText("Labelled earlier").waitFor();
    await press(page, "s");
    await page.getByText("Skip again").waitFor();
    await press(page, "Up Delete Enter");
    await finished(page);
    expect(await stored()).toEqual(["cast iron", "Rio Negro"]);
    await press(page, "/");
    await page.keyboard.type("NEGRO");
    await page.locator("dialog mark").first().waitFor();
    expect(await findBarriers(page)).toEqual([]);
    await press(page, "Down Enter");
    await page.getByText("Labelled earlier").waitFor();
  },
);

test.runIf(browser)("a mouse drags over words, and a finger taps the first and the last", async () => {
  const { page } = await open();
  await word(page, "Negro").dragTo(word(page, "Rio"));
  await page.getByRole("button", { name: "river" }).click();
  await word(page, "Negro").click();
  await page.getByRole("button", { name: "metal" }).click();
  expect(await marksOn(page)).toEqual(["Rio Negro|metal"]);
  await press(page, "Enter");
  await finished(page);

  const { page: phone } = await open({ token: "s3cret" }, PHONE);
  await phone.getByLabel("Token").fill("s3cret");
  await phone.getByRole("button", { name: "Open" }).tap();
  for (const [first, last, type] of [
    ["cast", "iron", "metal"],
    ["Negro", "Rio", "river"],
  ]) {
    await word(phone, first).tap();
    await word(phone, last).tap();
    await phone.getByRole("button", { name: type }).tap();
  }
  expect(await marksOn(phone)).toEqual(["cast iron|metal", "Rio Negro|river"]);
  expect(await findBarriers(phone)).toEqual([]);
});

test.runIf(browser)(
  "an answer survives a server that is away, and another tab's is not overwritten unseen",
  async () => {
    const { page, close, project, url } = await open();
    await press(page, "Right 1");
    await close();
    await press(page, "Enter");
    await page.getByText("This answer is not stored yet").waitFor();

    const { next, answer } = await sit({ project, port: Number(new URL(url).port) });
    await answer(await next("other"), [{ start: 3, end: 6, type: "river" }]);
    await press(page, "Enter");
    await page.getByText("Another tab has answered").waitFor();
    const stored = async () => (await readLabelledDocuments(project))[0].entities[0].text;
    expect([await marksOn(page), await stored()]).toEqual([["We|metal"], "saw"]);
    await press(page, "Enter");
    await finished(page);
    expect(await stored()).toBe("We");
  },
);

test.runIf(browser)("suggestions that come late do not replace what the person has begun", async () => {
  const { url } = await sit({
    documents: [labelled("{cast iron|metal} on the {Nile|river}")],
    review: true,
    heldOut: 0,
  });
  const page = await openTab("about:blank");
  await page.route("**/v1/next", async (route) => {
    const { result } = await (await route.fetch()).json();
    await route.fulfill({ json: { result: { ...result, marks: [], isPending: true } } });
  });
  const asked = page.waitForRequest("**/v1/sentence");
  let release = () => {};
  await page.route("**/v1/sentence", (route) => {
    release = () => void route.continue();
  });
  await page.goto(url);
  await asked;
  await press(page, "Right 2");
  release();
  await page.getByText("Suggestions have arrived").waitFor();
  expect(await marksOn(page)).toEqual(["cast|river"]);
  await press(page, "a");
  expect(await marksOn(page)).toEqual(["cast|river", "Nile|river"]);
});

test.runIf(browser)("the list and the rules mark a sentence, and links are corrected", async () => {
  const [kb, rules] = [path("list.kb"), path("rules.jsonl")];
  await buildKnowledgeBase(kb, [
    { id: "R1", title: "Rio Negro" },
    { id: "R2", title: "Black River", type: "river" },
  ]);
  writeFileSync(rules, '{"label": "METAL", "pattern": "cast iron"}\n');
  const { page, project } = await open({ kb, rules });
  await page.getByText("Suggestions from your list or rules").waitFor();
  expect(await marksOn(page)).toEqual(["cast iron|metal", "Rio Negro|type?"]);
  await expect
    .poll(async () => {
      await press(page, "Enter");
      return page.getByRole("status").textContent();
    })
    .toBe("Give “Rio Negro” a type, or remove it.");
  await press(page, "2 l");
  await page.keyboard.type("black riv\n");
  await page.getByLabel("Links").getByText("Black River").waitFor();
  await press(page, "Enter");
  await finished(page);
  expect((await readLabelledDocuments(project))[0].entities.map(({ link }) => link)).toEqual([
    { id: null },
    { id: "R2", title: "Black River" },
  ]);
});

test.runIf(browser)("points to a label that differs from the others, until it is looked at", async () => {
  const documents = ["old {tin|metal}", "{tin|metal} boats", "the {tin|river}", "אבג {דהו|river} זחט"].map(
    labelled,
  );
  const { page } = await open({ documents: [...documents, { text: TEXT }] });
  await page.getByRole("button", { name: "tin is river here, but metal in 2 others." }).click();
  await page.getByText("accept it as it is").waitFor();
  await press(page, "Enter");
  await page.getByText("Worth another look").waitFor({ state: "detached" });
  await press(page, "b");
  await page.getByText("Labelled earlier").waitFor();
  await press(page, "f");
  await word(page, "אבג").waitFor();
  await press(page, "Left 1");
  expect(await marksOn(page)).toEqual(["אבג|metal", "דהו|river"]);
});
