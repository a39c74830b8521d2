import { expect, test } from "vitest";
import { knowing } from "../test/helpers.js";
import { countByType, hasAlias, hasAliasPrefix } from "./internal.js";

test.each(["MULLER Logistik GmbH & Co. KG", "Müller Logistik S. A.", "Bank of New York", "OOO Romashka"])(
  "a scan of %j is led on word by word",
  async (text) => {
    const knowledgeBase = await knowing("Müller Logistik AG", "Bank of New York", "Romashka");
    const words = text.split(" ");
    for (let end = 1; end <= words.length; end++) {
      expect(hasAliasPrefix(knowledgeBase, words.slice(0, end).join(" ")), `${end} words`).toBe(true);
    }
    expect(hasAlias(knowledgeBase, text)).toBe(true);
    expect(hasAlias(knowledgeBase, words[0]!)).toBe(false);
    expect(hasAliasPrefix(knowledgeBase, `${text} yesterday`)).toBe(false);
  },
);

test("running text must have a name's own words", async () => {
  const knowledgeBase = await knowing("About", "Nordwind Trading");
  expect(["about", "a bout", "Nordwynd Trading", ""].map((text) => hasAlias(knowledgeBase, text))).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test("entities are counted by type, commonest first", async () => {
  const knowledgeBase = await knowing("a", { id: "b", type: "PER" }, { id: "c", type: "PER" });
  expect([...countByType(knowledgeBase)].flat()).toEqual(["PER", 2, "", 1]);
});

test("a word that may be no legal form is not taken into a name", async () => {
  const knowledgeBase = await knowing("iPhone", { id: "SAP", type: "ORG" });
  expect(["iPhone SE", "SAP SE"].map((text) => hasAlias(knowledgeBase, text))).toEqual([false, true]);
});

test("a copy or a proxy of a knowledge base serves, and an imitation is refused", async () => {
  const knowledgeBase = await knowing("Acme");
  for (const wrapped of [{ ...knowledgeBase, lookup: () => [] }, new Proxy(knowledgeBase, {})]) {
    expect(hasAliasPrefix(wrapped, "Acme")).toBe(true);
  }
  const imitation = Object.fromEntries(Object.entries(knowledgeBase)) as typeof knowledgeBase;
  expect(() => hasAliasPrefix(imitation, "Acme")).toThrow("must come from openKnowledgeBase");
});
