import { fileURLToPath } from "node:url";
import { readLabelledDocuments } from "@nomen/datasets";
import { expect, test } from "vitest";
import { labelled } from "../../test/corpus.js";
import { domainOf } from "../../test/training.js";
import { isEnglish } from "./is-english.js";

const sentencesOf = (...texts) => domainOf(texts.map(labelled)).sentences;
const repeat = (count, ...texts) => Array(count).fill(texts).flat();

const GERMAN = [
  "Die {Stadtwerke Ulm|org} haben die Rechnung für den letzten Monat noch nicht bezahlt.",
  "Wir bitten Sie deshalb, uns bis Freitag mitzuteilen, wann wir mit dem Geld rechnen können.",
];
const ENGLISH = [
  "The invoice for last month has not yet been paid by {Stadtwerke Ulm|org}, who were reminded twice.",
  "Please let us know before Friday when we can expect your payment, and whether anything else is unclear.",
];

test.each([
  ["tickets", "{pg-eu-3|host} OOMKilled again, restarted pod", "pls bump mem limit on {kafka-7|host} asap"],
  ["biology", "{NF-kappa B|protein} p50/p65 heterodimers transactivate {IL-2R alpha|DNA} in Jurkat cells"],
  ["foreign names", "{Société Générale de Belgique|org} sues {Deutsche Gesellschaft für Ernährung|org}"],
  ["codes", "{E4031|code} 0x7ffe /var/lib/etcd eu_west_1 @ops #4411"],
])("English %s stay English, however few", async (_, ...texts) => {
  for (const count of [3, 60]) expect(await isEnglish(sentencesOf(...repeat(count, ...texts)))).toBe(true);
});

test("the example's incidents are English", async () => {
  const file = fileURLToPath(new URL("../../../../examples/data/incidents.conll", import.meta.url));
  expect(await isEnglish(domainOf(await readLabelledDocuments(file)).sentences)).toBe(true);
});

test.each([
  ["German", GERMAN[0]],
  [
    "French among English names",
    "Le service {Customer Success Team|org} ne répond plus depuis {Black Friday|event}.",
  ],
  ["Chinese", "{王小明|person}昨天在北京的医院做了检查，结果还没有出来。"],
  ["a list of Russian names", "{Московский государственный университет|org}"],
  [
    "Swahili, which the detector does not know",
    "{Amina|person} alisema kwamba mkutano utafanyika kesho asubuhi katika ukumbi wa shule, ambapo wazazi wote wanatarajiwa kujadili matokeo ya mitihani pamoja na walimu wao.",
  ],
])("%s is not English", async (_, text) => {
  expect(await isEnglish(sentencesOf(...repeat(20, text)))).toBe(false);
});

test("the greater part decides, wherever it lies", async () => {
  expect(await isEnglish(sentencesOf(...repeat(150, ...GERMAN), ...repeat(300, ...ENGLISH)))).toBe(true);
  expect(await isEnglish(sentencesOf(...repeat(200, ...ENGLISH), ...repeat(300, ...GERMAN)))).toBe(false);
});
