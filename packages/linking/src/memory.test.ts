import { expect, test } from "vitest";
import { createWorld, documents } from "../test/world.js";
import { countTerms, termsOf, weigh } from "./bag.js";
import { Entries } from "./entries.js";
import { countDocument, Memory, sumCounts } from "./memory.js";

const { options } = await createWorld().open(undefined, { vectors: null });

test("leaving a document out answers as a memory of the others does", () => {
  const entries = new Entries(options.knowledgeBase);
  const all = documents(25);
  const counts = all.map((document) => countDocument(document, { entries }));
  const whole = sumCounts(counts);
  const memory = new Memory(whole);
  for (const [index, { text, entities }] of all.entries()) {
    const { documents, frequencies } = whole;
    const others = new Memory({ ...sumCounts(counts.toSpliced(index, 1)), documents, frequencies });
    const context = weigh(countTerms(termsOf(text)), memory.rarity);
    const [name, id] = [entities[0].text.toLowerCase(), entities[0].link.id];
    const answers = (from) => [
      from.meanings(name).get(id) ?? 0,
      from.timesSeen("entities", id),
      from.likeness("entities", id, context),
      from.likeness("qualifiers", id.split("/")[1], context),
    ];
    expect(answers(memory.without(counts[index]))).toEqual(
      answers(others).map((value) => expect.closeTo(value, 9)),
    );
    expect(answers(memory)[0]).toBe(answers(others)[0] + 1);
  }
});
