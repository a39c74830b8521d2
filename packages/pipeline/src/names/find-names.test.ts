import { type Entity, NameIndex } from "@nomen/knowledge";
import { expect, test } from "vitest";
import { findNames } from "./find-names.js";

function namesIn(text: string, list: (string | Entity)[]): string[] {
  const index = new NameIndex(list.map((id) => (typeof id === "string" ? { id } : id)));
  return findNames({ text, entities: [] }, index, { lookup: () => [] }).map(({ text }) => text);
}

test.each([
  [
    "in any case",
    "we use postgres, POSTGRES and Postgres",
    ["PostgreS"],
    ["postgres", "POSTGRES", "Postgres"],
  ],
  ["of several common words", "is red hat down?", ["Red Hat"], ["red hat"]],
  [
    "that is longest, from the left",
    "We met acme rail link",
    ["Acme", "Acme Rail", "Rail Link"],
    ["acme rail"],
  ],
  ["without its accents", "we flew to zurich", ["Zürich"], ["zurich"]],
  ["over a wrapped line's blanks", "They sell the Acme   Drill", ["Acme Drill"], ["Acme   Drill"]],
  [
    "with its own punctuation",
    "Ask Yahoo! about .NET (C++).",
    ["Yahoo!", ".NET", "C++"],
    ["Yahoo!", ".NET", "C++"],
  ],
  [
    "that ends in signs",
    "Use Notepad++, Disney+ or Zorb+Globex",
    ["Notepad++", "Disney+", "Disney", "Zorb"],
    ["Notepad++", "Disney+", "Zorb"],
  ],
  [
    "before a + that means more",
    "It needs Zorb 10+ or Globex+",
    ["Zorb 10", "Globex"],
    ["Zorb 10", "Globex"],
  ],
  ["with its signs, but not its legal form", "We pay for Zorb+ now", ["Zorb+ Inc.", "Zorb"], ["Zorb+"]],
  ["closed up, without its legal form", "we met at zorb54", ["Zorb 54 Ltd"], ["zorb54"]],
  ["with its number closed up", "my xr200 and my XR 200", ["XR-200"], ["xr200", "XR 200"]],
  ["with an apostrophe", "lunch at mcdonald’s", ["McDonald's"], ["mcdonald’s"]],
  ["before a possessive", "It is Globex's, not John's", ["Globex", "Johns"], ["Globex"]],
  [
    "with another legal form",
    "Both Globex, Inc. and Globex GmbH & Co. KG left",
    ["Globex Ltd"],
    ["Globex, Inc.", "Globex GmbH & Co. KG"],
  ],
  [
    "without a word that is also a legal form",
    "We chose globex as supplier, Globex.",
    ["Globex, Inc."],
    ["globex", "Globex"],
  ],
  ["in a script without blanks", "我在北京大学读书", ["北京", "北京大学", "我"], ["北京大学"]],
  ["in Cyrillic", "вчера я звонил в сбербанк", ["Сбербанк"], ["сбербанк"]],
  ["that the list gives as a term", "Salt is bad, so use less salt", ["salt"], ["Salt", "salt"]],
])("finds a name %s", (_, text, list, names) => {
  expect(namesIn(text, list)).toEqual(names);
});

test.each([
  ["part of a word", "Globexes use globex-db", ["Globex"]],
  ["two names in a list", "We saw Globex, Initech and others", ["Globex Initech"]],
  ["words of two sentences", "They chose Globex.\n\nInitech lost.", ["Globex Initech"]],
  ["a code for a word and a number", "It was a 4 hour wait", ["A4"]],
  ["the start of a name that ends in signs", "We use Notepad++ and Zorb# here", ["Notepad", "Zorb"]],
  ["a number", "It was 1984", ["1984"]],
  ["the end of a word", "They're sure, but I don't know", ["Re", "NT", "I"]],
  ["another word with accents", "El equipo marcó dos goles en la final", ["Marco"]],
  ["a name's alias in lower case", "a man came", [{ id: "Man", aliases: ["man"] }]],
])("does not take %s", (_, text, list) => {
  expect(namesIn(text, list)).toEqual([]);
});

test.each([
  ["Apple", "I ate an apple.", "I called Apple today."],
  ["Word", "Word got around.", "It crashes in Word."],
  ["Bill", "We met Bill Gates.", "We met Bill there."],
  ["Target", "WE MISSED THE TARGET AGAIN", "We shop at TARGET a lot."],
  ["Next", "Step one: Next, open it.", "She works for Next."],
  ["US", "Tell us about it.", "It is sold in the US."],
  ["The Who", "Tell me the who and the why.", "We saw The Who live."],
  ["Orange", "Elle porte une robe orange et des gants.", "Elle travaille chez Orange depuis deux ans."],
  ["Dia", "Que tenhas um bom dia com a tua família.", "Ela faz as compras no Dia com a mãe."],
  ["Mango", "Quiero un mango de madera para la puerta.", "Compró el vestido en Mango con su madre."],
  ["Essen", "Ich finde das Essen nicht gut.", "Ich wohne nicht mehr in Essen."],
  ["Мир", "Я не знаю, что такое мир.", "Я плачу картой Мир, и это удобно."],
])("tells the name %s from the common word", (name, asWord, asName) => {
  expect(namesIn(asWord, [name])).toEqual([]);
  expect(namesIn(asName, [name]).map((found) => found.toLowerCase())).toEqual([name.toLowerCase()]);
});

test("a common word that opens a sentence is a name if the text has it as one elsewhere", () => {
  expect(namesIn("Apple is late. I ate an apple, and rang Apple.", ["Apple"])).toEqual(["Apple", "Apple"]);
});

test("a few English words are not taken for a language whose list holds English too", () => {
  expect(namesIn("we saw the nile", ["Nile"])).toEqual(["nile"]);
});

test("a word of another language is no common word", () => {
  expect(namesIn("we moved the files to essen for the week", ["Essen"])).toEqual(["essen"]);
});

test("a name that is closed up is no namesake of one that the list writes so", () => {
  const index = new NameIndex([{ id: "B-12" }, { id: "B12" }]);
  expect(index.get("b12").map(({ id }) => id)).toEqual(["B12"]);
});
