import axe from "axe-core";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, onTestFinished } from "vitest";
import { findProgram } from "../../io/test/find-program.js";

export type { Page };

const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");
export const browser = executablePath ? await chromium.launch({ executablePath }) : undefined;
afterAll(() => browser?.close());

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

/** A tab that closes when the test ends. */
export async function openTab(url: string, options: BrowserContextOptions = {}): Promise<Page> {
  const page = await browser!.newPage(options);
  page.setDefaultTimeout(60_000);
  onTestFinished(() => page.close());
  await page.goto(url);
  return page;
}

/** What axe-core finds wrong with the page in light and in dark, and whether it is wider than its window. */
export async function findBarriers(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const barriers: string[] = [];
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const only = colorScheme === "dark" ? { runOnly: ["color-contrast"] } : {};
    const { violations } = await page.evaluate(
      (only) => globalThis.axe.run({ ...only, preload: false }),
      only,
    );
    for (const { id, nodes } of violations)
      barriers.push(`${colorScheme}: ${id}: ${nodes[0].html.slice(0, 200)}`);
  }
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  return width > page.viewportSize()!.width ? [...barriers, `it is ${width} pixels wide`] : barriers;
}
