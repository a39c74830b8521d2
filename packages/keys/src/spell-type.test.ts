import { expect, test } from "vitest";
import { spellType } from "./spell-type.js";

test.each([
  ["musicalartist", "musical artist"],
  ["programlang", "programming language"],
  ["PER", "person"],
  ["GPE", "geopolitical entity"],
  ["WORK_OF_ART", "work of art"],
  ["geo-loc", "geographical location"],
  ["LEGISLATION/ACT", "legislation act"],
  ["sideEffect", "side effect"],
  ["DNASequence", "dna sequence"],
  ["PRICE_PER_UNIT", "price per unit"],
  ["constructor", "constructor"],
  ["__proto__", "proto"],
  ["$", "$"],
])("%s is spelt %j", (type, expected) => {
  expect(spellType(type)).toBe(expected);
});

test("the caller's name wins", () => {
  expect(spellType("PER", { PER: "Human Being" })).toBe("Human Being");
});
