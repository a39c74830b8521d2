import { splitWords } from "@nomen/tokenization";
import fc from "fast-check";
import { expect, test } from "vitest";
import { alignAnswer } from "./align.js";

function align(text: string, answer: string[][]) {
  const dropped = { notInText: 0, unknownType: 0, conflicting: 0 };
  const entities = answer.map(([text, type = "a"]) => ({ text: text!, type }));
  const spans = alignAnswer({ text, words: splitWords(text) }, entities, ["a", "b"], dropped);
  return {
    spans,
    marked: spans.map(({ start, end, type }) => `${start}:${text.slice(start, end)}/${type}`),
    dropped,
  };
}

test.each([
  ["every place of a name given once", "Oslo, oslo, Oslo", [["Oslo"]], ["0:Oslo/a", "12:Oslo/a"]],
  [
    "two types in their order",
    "Jordan left Jordan",
    [["Jordan", "b"], ["Jordan"]],
    ["0:Jordan/b", "12:Jordan/a"],
  ],
  [
    "the longer name first",
    "New York Times in York",
    [["York"], ["New York Times", "b"]],
    ["0:New York Times/b", "18:York/a"],
  ],
  ["whole words before parts", "parcels-db has parcels", [["parcels"]], ["15:parcels/a"]],
  [
    "another case, blanks, quotes and accents",
    "at cafe\u0301 d ’ or (EU)",
    [["Café d'Or (EU)", " A"]],
    ["3:cafe\u0301 d ’ or (EU)/a"],
  ],
  ["a name in a script without blanks", "我在北京读书", [["北京"]], ["2:北京/a"]],
])("marks %s", (_, text, answer, marked) => {
  expect(align(text, answer)).toMatchObject({
    marked,
    dropped: { notInText: 0, unknownType: 0, conflicting: 0 },
  });
});

test("drops and counts what does not align", () => {
  const answer = [
    ["Bergen"],
    ["Osl"],
    [""],
    [".*"],
    ["Oslo", "c"],
    ["New York"],
    ["York"],
    ["Jordan"],
    ["Jordan", "b"],
  ];
  expect(align("Oslo, New York, Jordan", answer)).toMatchObject({
    marked: ["6:New York/a"],
    dropped: { notInText: 4, unknownType: 1, conflicting: 3 },
  });
});

test("whatever the answer, spans lie in the text, in order and apart", () => {
  const piece = fc.string({ unit: fc.constantFrom(..."aAb -'[\\(😀é\n", "\ud800"), maxLength: 5 });
  fc.assert(
    fc.property(fc.array(piece), fc.array(piece), (pieces, others) => {
      const text = pieces.join(" ");
      let last = 0;
      for (const { start, end } of align(
        text,
        [...pieces, ...others].map((name) => [name]),
      ).spans) {
        expect(last <= start && start < end && end <= text.length).toBe(true);
        last = end;
      }
    }),
    { seed: 1, numRuns: 50 },
  );
});
