import { expect, test } from "vitest";
import { planMocl } from "./plan-mocl.js";
import { tabulateMocl } from "./tabulate-mocl.js";

const near = (value) => expect.closeTo(value, 9);

test("gives means and sample deviations over seeds, and averages the domains within each seed", () => {
  const plan = planMocl({ domains: ["music", "ai"], systems: ["joint"], seeds: 2 });
  const results = [0.7, 0.6, 0.8, 0.5].map((f1, i) => ({
    name: `run ${i}`,
    f1,
    wrongTypeShare: i / 10,
    calibrationError: i === 3 ? undefined : 0.1,
    seconds: 10 * i,
    cpuSeconds: 20 * i,
  }));
  const { rows, quoted } = tabulateMocl(plan, results);
  expect(rows).toMatchObject([
    {
      domain: "music",
      f1: near(0.75),
      spread: near(Math.sqrt(0.005)),
      published: near(0.6774),
      wrongTypeShare: near(0.1),
      calibrationError: near(0.1),
      seconds: 10,
      cpuSeconds: 20,
      runs: ["run 0", "run 2"],
    },
    { domain: "ai", f1BySeed: [0.6, 0.5], calibrationError: undefined },
    { domain: "mean", f1: near(0.65), spread: near(0), published: near((0.6774 + 0.5705) / 2) },
  ]);
  expect(quoted[0]).toEqual({ system: "BiLSTM-CRF", f1: { music: 0.4885, ai: 0.44, mean: near(0.46425) } });
});

test("one seed has no spread, and one domain no mean", () => {
  const plan = planMocl({ domains: ["ai"], systems: ["fast"], seeds: 1 });
  expect(tabulateMocl(plan, [{ f1: 0.5 }]).rows).toMatchObject([
    { f1: 0.5, spread: undefined, published: undefined },
  ]);
});
