import { expect, test } from "vitest";
import { labelled } from "../../recognition/test/corpus.js";
import { browser, findBarriers, openTab, PHONE } from "../../ui/test/browser.js";
import { createReport } from "../src/index.js";

const times = (count: number, text: string) => Array(count).fill(labelled(text));
const gold = [...times(120, "{tin|metal}"), ...times(10, "{nile|river}"), labelled("{wren|bird}")];
const predicted = [
  ...times(60, "{tin|metal}"),
  ...times(60, "tin"),
  ...times(9, "nile"),
  labelled("{nile|metal}"),
  labelled("wren"),
].map((document) => ({
  ...document,
  entities: document.entities.map((entity) => ({ ...entity, confidence: 0.8 })),
}));
const history = [1, 2].map((epoch) => ({ epoch, losses: { loss: 1 / epoch } }));
const runs = [
  { name: "first", predicted, history, settings: { seed: 0 } },
  { name: "second", predicted: gold },
];

test.runIf(browser)("names the worst type, filters the errors by type, and has no barrier", async () => {
  const page = await openTab("about:blank");
  await page.setContent(await createReport({ gold, runs }));
  // One bird is too few to judge by.
  expect(await page.locator(".worst").allTextContents()).toEqual([
    "The worst type is river, with F1 0.0 on 10 gold entities.",
  ]);
  const first = page.locator("#errors .colour-0.card");
  await first.getByText("Missed").click();
  const shown = async () => [
    await first.locator(".tally b:visible").allTextContents(),
    await first.locator("li:visible").count(),
  ];
  expect(await shown()).toEqual([["1", "0", "70", "0"], 71]);
  await page.getByLabel("river worst").check();
  expect(await shown()).toEqual([["1", "0", "9", "0"], 10]);
  await page.keyboard.press("ArrowRight");
  expect(await first.locator("li:visible").allTextContents()).toEqual(["None.", "wrengold bird"]);

  for (const [viewport, columns] of [
    [page.viewportSize()!, 3],
    [PHONE.viewport, 1],
  ] as const) {
    await page.setViewportSize(viewport);
    const names = await page
      .locator("#types .over:visible")
      .evaluateAll((all) => all.map((th) => [th.textContent, th.colSpan]));
    expect(names).toEqual(runs.map(({ name }) => [name, columns]));
    expect(await findBarriers(page)).toEqual([]);
  }
});
