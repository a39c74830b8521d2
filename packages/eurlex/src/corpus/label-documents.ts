import { constants } from "node:buffer";
import { setImmediate } from "node:timers/promises";
import { type Document, InputError } from "@nomen/core";
import type { Annotator } from "../annotators/annotator.js";
import type { DrawnDocument } from "./draw-documents.js";
import { FoundEntities } from "./found-entities.js";
import { bySplit, SPLITS, type Split } from "./splits.js";
import type { Spool } from "./spool.js";
import { Tally } from "./tally.js";
import { toMentions } from "./to-mentions.js";

export interface Labelled {
  /** Each is read from the spool whenever its text or mentions are asked for. */
  documents: Record<Split, Document[]>;
  tallies: Record<Split, Tally>;
  found: FoundEntities;
}

interface LabelOptions {
  repeats?: number;
  onProgress?(progress: { done: number; total: number }): void;
  onWarning?(message: string): void;
  signal?: AbortSignal;
}

/** The length of an annotation in WNED's XML, less its wording and id. */
const MARKUP = 140;
/** Documents come in random order, so this many foretell the rest, to well within a fifth. */
const SAMPLE = 500;

export async function labelDocuments(
  drawn: readonly DrawnDocument[],
  annotator: Annotator,
  spool: Spool,
  { repeats, onProgress, onWarning, signal }: LabelOptions,
): Promise<Labelled> {
  const documents = bySplit((): Document[] => []);
  const tallies = bySplit(() => new Tally());
  const xmlLengths = bySplit(() => 0);
  const found = new FoundEntities();
  for (const [index, { id, split, readText }] of drawn.entries()) {
    // An annotator that never waits would otherwise keep an interruption from being heard.
    await setImmediate();
    signal?.throwIfAborted();
    const text = readText();
    const mentions = toMentions(text, await annotator.annotate({ id, text }, { onWarning, signal }), repeats);
    tallies[split].add(mentions);
    found.add(text, split, mentions);
    for (const { text, link } of mentions) xmlLengths[split] += MARKUP + text.length + link.id.length;
    checkFits(xmlLengths[split], index + 1, drawn.length);
    const readMentions = spool.put(mentions.map(({ description: _, ...mention }) => mention));
    documents[split].push(spooled(id, readText, readMentions));
    onProgress?.({ done: index + 1, total: drawn.length });
  }
  for (const split of SPLITS.filter((split) => tallies[split].mentions === 0)) {
    const message = `the annotator found nothing in the ${split} documents; give more, or choose another annotator`;
    if (split === "train") throw new InputError("NO_MENTIONS", message);
    onWarning?.(message);
  }
  return { documents, tallies, found };
}

/** A split's XML is written and read as one string. */
function checkFits(xmlLength: number, done: number, total: number): void {
  const atLeast = done < SAMPLE ? xmlLength : xmlLength * Math.max(1, (0.8 * total) / done);
  if (atLeast <= constants.MAX_STRING_LENGTH) return;
  const message = `${total} documents give more mentions than one WNED file can hold; lower --size or --repeats`;
  throw new InputError("CORPUS_TOO_LARGE", message);
}

function spooled(id: string, readText: () => string, readMentions: () => Document["entities"]): Document {
  return {
    id,
    get text() {
      return readText();
    },
    get entities() {
      return readMentions();
    },
  };
}
