import { EventEmitter, once } from "node:events";
import { expect, test } from "vitest";
import { Batcher } from "./recogniser.js";

/** A recogniser that holds each batch until it is opened. It fails on a batch with "bad" in it. */
function gatedLine() {
  const gate = new EventEmitter();
  const batches: string[][] = [];
  let isOpen = false;
  async function* predictAll(documents, { signal }) {
    batches.push(documents.map(({ text }) => text));
    if (!isOpen) await once(gate, "open", { signal });
    if (documents.some(({ text }) => text === "bad")) throw new Error("it is bad");
    for (const { text } of documents) yield { text, entities: [text] };
  }
  const batcher = new Batcher({ predictAll }, 1);
  return {
    batches,
    predict: (text, { signal } = new AbortController()) => batcher.predict({ text }, signal).catch(String),
    open() {
      isOpen = true;
      gate.emit("open");
    },
  };
}

test("texts that arrive during a pass share the next, and one text's failure is its own", async () => {
  const { batches, predict, open } = gatedLine();
  const first = predict("a");
  await expect.poll(() => batches).toHaveLength(1);
  const results = Promise.all([first, ...["b", "bad", "c"].map((text) => predict(text))]);
  open();
  expect(await results).toEqual([["a"], ["b"], "Error: it is bad", ["c"]]);
  expect(batches.slice(0, 2)).toEqual([["a"], ["b", "bad", "c"]]);
});

test("a batch is about one pass", async () => {
  const { batches, predict, open } = gatedLine();
  open();
  await Promise.all(Array.from({ length: 9 }, () => predict("a".repeat(1000))));
  expect(batches.map(({ length }) => length)).toEqual([4, 4, 1]);
});

test("no work is done for a caller that has left", async () => {
  const { batches, predict, open } = gatedLine();
  const callers = [new AbortController(), new AbortController()];
  predict("under way", callers[0]);
  await expect.poll(() => batches).toHaveLength(1);
  predict("waiting", callers[1]);
  const staying = predict("here");
  for (const caller of callers.toReversed()) caller.abort();
  await expect.poll(() => batches).toEqual([["under way"], ["here"]]);
  open();
  expect(await staying).toEqual(["here"]);
});

test("a short text waits for one part of a long one, and a stream of them does not stop the long one", async () => {
  const order: string[] = [];
  const { signal } = new AbortController();
  const sendShort = () => short.predict({ text: "short" }, signal);
  async function* predictAll(documents, { pause }) {
    for (const { text } of documents) {
      for (let part = 0; part < (text === "long" ? 3 : 1); part++) {
        await pause?.();
        order.push(text);
        if (order.length < 20 && (text === "short" || part === 0)) void sendShort();
      }
      yield { text, entities: [] };
    }
  }
  const short = new Batcher({ predictAll }, 1);
  await new Batcher({ predictAll }, 1, short).predict({ text: "long" }, signal);
  expect(order).toEqual(["long", "short", "long", "short", "long"]);
});
