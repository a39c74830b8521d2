// biome-ignore-all lint/suspicious/noApproximativeNumericConstant: 0.7071 is an F1.
import { join } from "node:path";
import { expect, test } from "vitest";
import { nameMoclRun } from "./keep-mocl-run.js";
import { planMocl } from "./plan-mocl.js";

const MUSIC = { domains: ["music"], seeds: 1 };

test("the main table is five systems on five domains, seed after seed, with each domain's γ", () => {
  const plan = planMocl({});
  expect(plan.map(({ run }) => run.settings.seed)).toEqual([0, 1, 2].flatMap((seed) => Array(25).fill(seed)));
  expect(new Set(plan.map(({ run }) => nameMoclRun(run))).size).toBe(75);
  const best = plan.slice(0, 25).filter(({ system }) => system === "modular-mocl");
  expect(best.map(({ domain, run, published }) => [domain, run.settings.mocl.weight, published])).toEqual([
    ["politics", 0.7, 0.7513],
    ["science", 1, 0.7283],
    ["music", 1, 0.7715],
    ["literature", 0.1, 0.7071],
    ["ai", 0.1, 0.6787],
  ]);
});

test("only the paper schedule sees a dev set, and a preset sees neither that nor a source", () => {
  const setsOf = (schedule) =>
    planMocl({ ...MUSIC, systems: ["joint", "best"], schedule }).map(({ run }) => [run.source, run.dev]);
  expect(setsOf("short")).toEqual([
    ["twitter", undefined],
    [undefined, undefined],
  ]);
  expect(setsOf("paper")).toEqual([
    ["twitter", "crossner:music:dev"],
    [undefined, undefined],
  ]);
});

test("a dev score has no published figure beside it, and reads no test set", () => {
  const plan = planMocl({ ...MUSIC, split: "dev" });
  expect(plan.map(({ run, published }) => [run.scored, published])).toEqual(
    Array(5).fill(["crossner:music:dev", undefined]),
  );
});

test("adapted encoders bring their own γ and published figures", () => {
  const [plain, best] = planMocl({ ...MUSIC, systems: ["modular", "modular-mocl"], adapted: "dapt" });
  expect(best).toMatchObject({
    published: 0.8002,
    run: { settings: { encoder: join("dapt", "music"), mocl: { weight: 0.1 } } },
  });
  expect(plain.published).toBeUndefined();
});

test("the sweeps share runs with the main table and each other, also after a trip through JSON", () => {
  const plan = planMocl({ ...MUSIC, parts: ["main", "negatives", "bridges", "gamma"] });
  const negatives = plan.filter(({ part }) => part === "negatives");
  expect(negatives.map(({ variant, published }) => [variant, published])).toEqual([
    ["0", 0.7441],
    ["1", 0.7608],
    ["2", 0.7715],
    ["3", 0.7637],
    ["9", 0.7616],
    ["18", 0.7559],
  ]);
  const names = plan.map(({ run }) => nameMoclRun(run));
  expect([names.length, new Set(names).size]).toEqual([5 + 6 + 3 + 5, 5 + 4 + 2 + 4]);
  expect(JSON.parse(JSON.stringify(plan)).map(({ run }) => nameMoclRun(run))).toEqual(names);
});

test.each([
  [{ domains: ["law"] }, /unknown domain "law"; choose from politics/],
  [{ systems: ["mtd"] }, /unknown system "mtd"/],
  [{ parts: ["gamma"], systems: ["joint"] }, /gamma sweep needs the system joint-mocl/],
  [{ adapted: "dapt", encoder: "bert" }, /not both/],
  [{ systems: ["default"], schedule: "paper" }, /schedule is for the paper/],
])("refuses %j", (choices, message) => {
  expect(() => planMocl(choices)).toThrow(message);
});
