import type { Document, Mention } from "@nomen/core";
import { expect, test } from "vitest";
import { browser, findBarriers, openTab, type Page, PHONE } from "../../ui/test/browser.js";
import type { ServerOptions } from "../src/index.js";
import { gatedPipeline, serve } from "./requests.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const FOUND: Record<string, Partial<Mention>> = {
  Nile: {
    type: "river",
    confidence: 0.97,
    group: 0,
    link: {
      id: "river/nile",
      title: "The Nile",
      description: "river in Africa",
      url: "https://nile.example/",
      confidence: 0.8,
      candidates: [
        { id: "river/nile", title: "The Nile", prior: 0.9, score: 0.8 },
        { id: "band/nile", title: "Nile (band)", prior: 0.1, score: 0.2 },
      ],
    },
  },
  zinc: { type: "metal", confidence: 0.61, link: { id: null, confidence: 0, candidates: [] } },
  "the River": { type: "river", group: 0 },
  [MARKUP]: { type: "<b>", link: { id: "<i>", title: MARKUP, url: "javascript:alert(1)" } },
};

const pipeline = {
  types: ["metal", "river"],
  async annotate({ text }: Document) {
    const entities = Object.entries(FOUND).flatMap(([name, fields]) => {
      const start = text.indexOf(name);
      return start < 0 ? [] : [{ start, end: start + name.length, text: name, ...fields }];
    });
    return { text, entities };
  },
};

async function openPage(options: Partial<ServerOptions> = {}, device = {}): Promise<Page> {
  return openTab((await serve({ pipeline, ...options })).url, device);
}

async function submit(page: Page, text: string, status: string | RegExp): Promise<void> {
  await page.getByLabel("Text", { exact: true }).fill(text);
  await page.getByRole("button", { name: "Find entities" }).click();
  await page.getByRole("status").getByText(status).waitFor();
}

test.runIf(browser)("marks entities by type, with their details, and leaves text as text", async () => {
  const page = await openPage();
  const text = `😀 The Nile\n\n  carries zinc &amp; ${MARKUP} </textarea><script>alert(1)</script>`;
  await submit(page, text, "3 entities");
  const [marked, details] = [page.getByLabel("Marked text"), page.getByLabel("Chosen entity")];
  expect(await marked.textContent()).toBe(text);
  const marks = await marked.locator("*").evaluateAll((all) =>
    all.map((mark) => {
      const { backgroundColor } = getComputedStyle(mark);
      return [mark.localName, mark.textContent, getComputedStyle(mark, "::after").content, backgroundColor];
    }),
  );
  expect(marks.map((mark) => mark.slice(0, 3))).toEqual([
    ["mark", "Nile", '"river"'],
    ["mark", "zinc", '"metal"'],
    ["mark", MARKUP, '"<b>"'],
  ]);
  expect(new Set(marks.map((mark) => mark[3])).size).toBe(3);

  expect(await details.textContent()).toMatch(
    /Confidence97%LinkThe Nile80%.*river in AfricaRival candidatesNile \(band\)20%/,
  );
  expect(await details.getByRole("link").getAttribute("href")).toBe("https://nile.example/");
  await marked.getByText("zinc").click();
  expect(await details.textContent()).toMatch(/^zincmetalConfidence61%LinkNo entry/);
  await page.keyboard.press("ArrowRight");
  expect(await details.textContent()).toBe(`${MARKUP}<b>Link${MARKUP}<i>`);
  expect(await details.locator("a, img, i").count()).toBe(0);
});

test.runIf(browser)("choosing a mention shows the others of its group", async () => {
  const page = await openPage();
  await submit(page, "The Nile has zinc, and the River is long.", "3 entities");
  expect(await page.locator("mark[data-grouped]").allTextContents()).toEqual(["the River"]);
  await page.locator("mark").getByText("zinc").click();
  expect(await page.locator("mark[data-grouped], mark[aria-current]").allTextContents()).toEqual(["zinc"]);
});

test.runIf(browser)("asks for the token, and shows a refusal in place of the last result", async () => {
  const page = await openPage({ token: "s3cret", maxBody: 50 });
  await page.getByLabel("Token").fill("wrong");
  await submit(page, "zinc", "not the server's");
  await page.getByLabel("Token").fill("s3cret");
  await submit(page, "zinc", "1 entity");
  await submit(page, "zinc ".repeat(20), "over the limit of 50 bytes");
  expect(await page.getByLabel("Marked text").isVisible()).toBe(false);
});

test.runIf(browser)("marks nest as their entities do, and each can be chosen", async () => {
  const text = "The Bank of Oslo left Rio.";
  const entities = ["Bank of Oslo", "Bank", "Oslo", "Rio"].map((name) => {
    const start = text.indexOf(name);
    return { start, end: start + name.length, text: name, type: "" };
  });
  const page = await openPage({ pipeline: { types: [], annotate: async () => ({ text, entities }) } });
  await submit(page, text, "4 entities");
  const details = page.getByLabel("Chosen entity");
  expect(await page.getByLabel("Marked text").textContent()).toBe(text);
  expect(await page.locator("mark mark").allTextContents()).toEqual(["Bank", "Oslo"]);
  expect(await details.textContent()).toBe("Bank of Oslo");
  await page.locator("mark mark").last().click();
  expect(await details.textContent()).toBe("Oslo");
});

test.runIf(browser)("the keyboard reaches any entity's link, and no barrier is found", async () => {
  const page = await openPage();
  await page.getByLabel("Text", { exact: true }).fill("The Nile has zinc, and the River is long.");
  await page.keyboard.press("Control+Enter");
  await page.getByText("3 entities").waitFor();
  for (const key of ["Tab", "Tab", "End", "ArrowLeft", "ArrowLeft", "Tab"]) await page.keyboard.press(key);
  expect(await page.locator(":focus").getAttribute("href")).toBe("https://nile.example/");
  expect(await findBarriers(page)).toEqual([]);
});

test.runIf(browser)(
  "a new text takes the place of one under way, which can be cancelled or time out",
  async () => {
    const gated = gatedPipeline();
    const page = await openPage({ pipeline: gated });
    const send = async (text: string): Promise<void> => {
      await page.getByLabel("Text", { exact: true }).fill(text);
      await page.keyboard.press("Control+Enter");
      await expect.poll(() => gated.signals.has(text)).toBe(true);
    };
    await send("cancelled");
    await page.keyboard.press("Escape");
    await page.getByText("Cancelled.").waitFor();
    await page.evaluate(() => {
      const { timeout } = AbortSignal;
      AbortSignal.timeout = (delay) => {
        if (delay < 60_000) return timeout(delay);
        AbortSignal.timeout = timeout;
        return timeout(0);
      };
    });
    await submit(page, "late", "has not answered in 60 seconds");
    await send("old");
    gated.types.push("fruit");
    await send("new");
    await expect
      .poll(() => ["cancelled", "old"].map((text) => gated.signals.get(text)!.aborted))
      .toEqual([true, true]);
    gated.open();
    expect(await page.getByLabel("Marked text").textContent()).toBe("new");
    expect(await page.getByLabel("Entity types").textContent()).toBe("fruit");
  },
);

test.runIf(browser)(
  "on a phone the details cover no text, and a label stays by its words in any direction",
  async () => {
    const text = `קנינו Acme Zeta היום ${"מילה ".repeat(300)}`;
    const entities = [6, 11].map((start) => ({
      start,
      end: start + 4,
      text: text.slice(start, start + 4),
      type: "firm",
    }));
    const page = await openPage(
      { pipeline: { types: [], annotate: async () => ({ text, entities }) } },
      PHONE,
    );
    await submit(page, text, "2 entities");
    const [marked, details] = [page.getByLabel("Marked text"), page.getByLabel("Chosen entity")];
    const box = (await marked.boundingBox())!;
    expect((await details.boundingBox())!.y).toBeGreaterThanOrEqual(box.y + box.height);
    const pieces = await page
      .locator("mark")
      .evaluateAll((marks) => marks.map((mark) => [...mark.getClientRects()]));
    const [[first], [second]] = pieces;
    expect([pieces.map(({ length }) => length), second.right <= first.left]).toEqual([[1, 1], true]);
    expect(await findBarriers(page)).toEqual([]);
  },
);
