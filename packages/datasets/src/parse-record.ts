import {
  type Candidate,
  type Document,
  InputError,
  type Link,
  type Mention,
  type Place,
  type Span,
} from "@nomen/core";
import { z } from "zod";
import { checkDocumentLength } from "./limits.js";
import { quote } from "./quote.js";

/** Field names match in any letter case: "Entities" would otherwise pass as an unknown field and be lost. */
function fields<Shape extends z.ZodRawShape>(shape: Shape, expected: string) {
  return z.preprocess(
    (value) => {
      if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
      if (Object.keys(value).every((key) => key === key.toLowerCase())) return value;
      const lowered = Object.entries(value).map(([key, field]) => [key.toLowerCase(), field]);
      return { ...Object.fromEntries(lowered), ...value };
    },
    z.object(shape, expected),
  );
}

const offset = z.preprocess(
  (value) => (typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value),
  z.int("a whole number"),
);
const spans = z.array(fields({ start: offset, end: offset }, "an object with start and end"), "a list");
const chance = z.number("a number from 0 to 1").min(0).max(1);
// A longer number has lost digits by the time it is parsed.
const ENTRY_ID = "an entry's id, in quotation marks";
const entryId = z.union([z.string().regex(/\S/, ENTRY_ID), z.int(ENTRY_ID)], ENTRY_ID).transform(String);
const title = z.string("a string").nullish();
const candidate = { id: entryId, prior: chance };
const linkSchema = fields(
  {
    id: entryId.nullable(),
    title,
    url: z.string("a string").nullish(),
    confidence: chance.nullish(),
    candidates: z
      .array(fields({ ...candidate, title, score: chance }, "an object with id, prior and score"), "a list")
      .nullish(),
  },
  'an object such as {"id": "Oslo"}',
);
const entitySchema = fields(
  {
    start: offset,
    end: offset,
    text: z.string("a string").nullish(),
    type: z.string("a type's name").regex(/^$|\S/).nullish(),
    confidence: chance.nullish(),
    link: linkSchema.nullish(),
    candidates: z.array(fields(candidate, "an object with id and prior"), "a list").nullish(),
  },
  "an object with start, end and type",
);
const recordSchema = fields(
  {
    id: z.union([z.string(), z.number()], "a string or a number").nullish(),
    text: z.string("a string"),
    entities: z.array(entitySchema, "a list").nullish(),
    words: spans.nullish(),
    sentences: spans.nullish(),
  },
  'an object such as {"text": "…"}',
);

/** Checks a JSON value and makes it a document. Unknown fields are ignored, as are null ones but for `link`. */
export function parseRecord(value: unknown, place: Place): Document {
  const { data, error } = recordSchema.safeParse(value, { reportInput: true });
  if (error) throw new InputError("BAD_RECORD", describeIssue(error.issues[0]!), place);
  const { id, text, entities, words, sentences } = data;
  checkDocumentLength(text.length, place);

  const document: Document = id === undefined || id === null ? { text } : { id: String(id), text };
  if (entities) {
    document.entities = entities.map((entity, index) => toMention(entity, `entities[${index}]`, text, place));
  }
  if (words) document.words = checkSequence(words, "words", text, place);
  if (sentences) document.sentences = checkSequence(sentences, "sentences", text, place);
  return document;
}

function describeIssue({ path, message, input }: z.core.$ZodIssue): string {
  const field = path.length === 0 ? "the record" : `"${z.core.toDotPath(path)}"`;
  if (input === undefined) return `${field} is missing; give ${message}`;
  return `${field} must be ${message}, not ${describeValue(input)}`;
}

function describeValue(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "a list" : "an object";
}

function toMention(entity: z.infer<typeof entitySchema>, field: string, text: string, place: Place): Mention {
  const { start, end, type, confidence, link, candidates } = entity;
  const slice = text.slice(start, end);
  if (typeof entity.text === "string" && entity.text !== slice) {
    const remedy =
      Array.from(text).slice(start, end).join("") === entity.text
        ? "they count code points, so convert them to UTF-16 units, in which an emoji counts as two"
        : "correct them so that text.slice(start, end) is the entity";
    const message = `${field} is ${quote(entity.text)}, but offsets ${start} to ${end} give ${quote(slice)}`;
    throw new InputError("ENTITY_TEXT_MISMATCH", `${message}; ${remedy}`, place);
  }
  checkSpan(entity, field, text, place);
  const mention: Mention = { start, end, text: slice, type: type ?? "" };
  if (typeof confidence === "number") mention.confidence = confidence;
  if (link !== undefined) mention.link = link === null ? { id: null } : toLink(link);
  if (candidates) mention.candidates = checkDistinct(candidates, `${field}.candidates`, place);
  return mention;
}

function toLink({ id, title, url, confidence, candidates }: z.infer<typeof linkSchema>): Link {
  const link: Link = { id };
  if (typeof title === "string") link.title = title;
  if (typeof url === "string") link.url = url;
  if (typeof confidence === "number") link.confidence = confidence;
  if (candidates) {
    link.candidates = candidates.map(({ title, ...rest }) =>
      typeof title === "string" ? { ...rest, title } : rest,
    );
  }
  return link;
}

/** A repeated candidate would be its own rival, and halve the linker's confidence in it. */
function checkDistinct(candidates: Candidate[], field: string, place: Place): Candidate[] {
  const seen = new Set<string>();
  for (const { id } of candidates) {
    if (seen.has(id))
      throw new InputError("BAD_RECORD", `${field} has ${quote(id)} twice; list it once`, place);
    seen.add(id);
  }
  return candidates;
}

function checkSequence(sequence: Span[], field: string, text: string, place: Place): Span[] {
  sequence.forEach((span, index) => {
    checkSpan(span, `${field}[${index}]`, text, place);
    if (index > 0 && span.start < sequence[index - 1]!.end) {
      const message = `${field}[${index}] starts before the one before it ends; list them in order, without overlap`;
      throw new InputError("BAD_OFFSETS", message, place);
    }
  });
  return sequence;
}

function checkSpan({ start, end }: Span, field: string, text: string, place: Place): void {
  const refuse = (reason: string): never => {
    throw new InputError("BAD_OFFSETS", `${field} runs from ${start} to ${end}, ${reason}`, place);
  };
  if (start >= end) refuse("which holds no text; make end the offset just after its last character");
  if (start < 0 || end > text.length) refuse(`outside the text; keep offsets from 0 to ${text.length}`);
  if (splitsCharacter(text, start) || splitsCharacter(text, end)) {
    refuse("which cuts a character in two; count UTF-16 units, not code points");
  }
}

function splitsCharacter(text: string, index: number): boolean {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff;
}
