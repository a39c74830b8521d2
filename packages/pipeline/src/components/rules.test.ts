import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../../encoders/test/helpers.js";
import { loadPipeline, type Pipeline } from "../load-pipeline.js";

function open(rules: object[] | string, onWarning?: (message: string) => void): Promise<Pipeline> {
  const file = join(temporaryFolder(), "rules.jsonl");
  writeFileSync(
    file,
    typeof rules === "string" ? rules : rules.map((rule) => JSON.stringify(rule)).join("\n"),
  );
  return loadPipeline({ rules: file, worker: false, onWarning });
}

async function matches(rule: object, text: string): Promise<string[]> {
  const { entities } = await (await open([{ label: "x", ...rule }])).annotate(text);
  return entities.map(({ text }) => text);
}

test.each([
  [{ pattern: "Acme Drill" }, "An Acme  Drill, no acme drill or Acme Drills", ["Acme  Drill"]],
  [{ pattern: "Acme" }, "Acme's Acme-made (Acme) Acme.com x_Acme", ["Acme", "Acme", "Acme"]],
  [{ pattern: "C" }, "C++, C# and C", ["C"]],
  [{ pattern: "C++" }, "C++, C# and C", ["C++"]],
  [{ pattern: "Acme Drill" }, "Acme\n\nDrill", []],
  [{ pattern: "Café d'Or" }, "at Cafe\u0301 d’Or", ["Cafe\u0301 d’Or"]],
  [{ pattern: "北京" }, "我在北京读书", ["北京"]],
  [{ pattern: [{ lower: "san" }, { TEXT: "Jose" }] }, "SAN Jose, san jose", ["SAN Jose"]],
  [{ pattern: [{ LOWER: "e" }, { ORTH: "-" }, { LOWER: "mail" }] }, "by E-Mail", ["E-Mail"]],
  [{ regex: String.raw`INC-\d{3}` }, "INC-123, INC-1234, XINC-123 😀 INC-456", ["INC-123", "INC-456"]],
  [{ regex: String.raw`(?i)\p{L}+straße \d+` }, "in der MÜHLENSTRAßE 12.", ["MÜHLENSTRAßE 12"]],
  [{ regex: String.raw`order (?<entity>\d+)` }, "order 17 of 20", ["17"]],
  [{ regex: String.raw`\w{3} \w{3}` }, "abcd efg hij", ["efg hij"]],
  [{ regex: String.raw`\s*\d*` }, "a 12 😀 b", ["12"]],
  [{ regex: String.raw`^\w+` }, "one two\n\nthree", ["one", "three"]],
  [{ regex: String.raw`\d+ ?(m|mg|ml)` }, "500 mg, 5 m, 2 min, 😀7ml的", ["500 mg", "5 m", "7ml"]],
  [{ regex: "(?i)in (?<entity>jan|january)" }, "In January, in Jan, in Janus", ["January", "Jan"]],
  [{ regex: "Jan|^January" }, "January or January", ["January"]],
  [{ regex: String.raw`\d+(\.\d+)?` }, "3.14mg", []],
])("%j in %j", async (rule, text, found) => {
  expect(await matches(rule, text)).toEqual(found);
});

test("the longer match wins, then the earlier rule, and an id becomes a link", async () => {
  const pipeline = await open([
    { label: "city", pattern: "York" },
    { label: "city", pattern: "New York", id: "Q60" },
    { label: "team", regex: "York|Leeds" },
  ]);
  expect(pipeline.types).toEqual(["city", "team"]);
  expect((await pipeline.annotate("New York, York, Leeds")).entities).toEqual([
    { start: 0, end: 8, text: "New York", type: "city", link: { id: "Q60" } },
    { start: 10, end: 14, text: "York", type: "city" },
    { start: 16, end: 21, text: "Leeds", type: "team" },
  ]);
});

test("a long line has the matches that JavaScript finds", async () => {
  const pipeline = await open([{ label: "x", regex: "^b|ab+(?: ab+)?|c$" }]);
  const words = fc.array(fc.constantFrom("ab", "abbbbbbbbbbbb", "b", "c", "cab"), {
    minLength: 900,
    maxLength: 1500,
  });
  await fc.assert(
    fc.asyncProperty(words, async (some) => {
      const text = some.join(" ");
      const expected = Array.from(text.matchAll(/\b(?:^b|ab+(?: ab+)?|c$)\b/g), (match) => [
        match.index,
        match[0],
      ]);
      expect((await pipeline.annotate(text)).entities.map(({ start, text }) => [start, text])).toEqual(
        expected,
      );
    }),
    { seed: 1, numRuns: 10 },
  );
});

test("a regex that would make JavaScript backtrack for years ends", async () => {
  expect(await matches({ regex: "(a+)+b" }, `${"a".repeat(5000)} aab`)).toEqual(["aab"]);
});

test.each([
  ['{"pattern": "a"}', 'needs a "label"'],
  ['{"label": "x"}', 'either a "pattern" or a "regex"'],
  ['{"label": "x", "pattern": "a", "regex": "a"}', 'either a "pattern" or a "regex"'],
  ['{"label": "x", "patern": "a"}', 'either a "pattern" or a "regex"'],
  ['{"label": "x", "pattern": " "}', "must be a phrase"],
  ['{"label": "x", "pattern": [{"LOWER": "a"}, {"POS": "NOUN"}]}', 'token 2 uses "POS"'],
  ['{"label": "x", "pattern": [{"LOWER": "a", "OP": "?"}]}', 'token 1 uses "OP"'],
  ['{"label": "x", "pattern": [{"TEXT": {"REGEX": "a"}}]}', "token 1 has no word"],
  ['{"label": "x", "pattern": [{}]}', "token 1 has 0 attributes"],
  ['{"label": "x", "regex": "a("}', "missing closing"],
  ['{"label": "x", "regex": "a(?=b)"}', "lookarounds and backreferences"],
  [String.raw`{"label": "x", "regex": "\bINC"}`, "backspace"],
  [String.raw`{"label": "x", "regex": "\d"}`, "JSON doubles each backslash"],
  ['"Acme"', "must be an object"],
])("%s is refused with its line", async (rule, message) => {
  const error = await open(`{"label": "x", "pattern": "a"}\n\n${rule}\n`).catch((error) => error);
  expect(error).toMatchObject({ name: "InputError", line: 3, message: expect.stringContaining(message) });
});

test("a field that has no effect is named once", async () => {
  const warnings: string[] = [];
  const rules = ["a", "b"].map((regex) => ({ Label: "x", regex, flags: "i" }));
  expect((await open(rules, (message) => warnings.push(message))).types).toEqual(["x"]);
  expect(warnings).toEqual([expect.stringMatching(/rules\.jsonl:1: the field "flags" has no effect/)]);
});

test("a file without rules is refused", async () => {
  await expect(open("\n")).rejects.toMatchObject({ code: "BAD_RULE" });
});
