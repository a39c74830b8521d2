import type { Document } from "@nomen/core";
import { z } from "zod";
import { inCodePoints } from "../offsets.js";
import { placeSpans } from "../place-spans.js";
import type { RecordParser } from "../read-json.js";
import { documentId, fields, listOf, parseWith, string } from "../record-schema.js";
import { isEmptyList, labelledSpan, startsWithSpan } from "./span-schema.js";

const task = fields(
  {
    id: documentId,
    meta: fields({ id: documentId }, "an object").optional().catch(undefined),
    text: string,
    spans: listOf(labelledSpan).nullish(),
    answer: z.enum(["accept", "reject", "ignore"], "accept, reject or ignore").nullish(),
    _view_id: z.unknown().optional(),
  },
  'an object with "text" and "spans"',
);

export function isProdigy({ spans, answer, _input_hash }: Record<string, unknown>): boolean {
  const isAnswered = answer === "accept" || answer === "reject" || answer === "ignore";
  return startsWithSpan(spans, "label") || isEmptyList(spans) || isAnswered || _input_hash !== undefined;
}

export const parseProdigy: RecordParser = (record, place, { warn }) => {
  const { id, meta, text, spans, answer, _view_id: view } = parseWith(task, record, place);
  // The view "ner" asks yes or no about one span, which leaves the rest of the text unknown.
  const isLabelled = view !== "ner" && (answer ? answer === "accept" : Boolean(spans));
  const accepted = isLabelled ? (spans ?? []).filter((span) => span.answer !== "reject") : undefined;
  return [placeSpans({ id: id ?? meta?.id, text, spans: accepted, unit: "code points" }, place, warn)];
};

export function toProdigy({ id, text, entities }: Document): object {
  const offsetsOf = inCodePoints(text);
  const spans = entities?.map((entity) => ({
    ...offsetsOf(entity),
    text: entity.text,
    label: entity.type,
    score: entity.confidence,
  }));
  return { text, spans, meta: id === undefined ? undefined : { id } };
}
