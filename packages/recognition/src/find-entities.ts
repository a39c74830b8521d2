import { setImmediate } from "node:timers/promises";
import { type Document, type Mention, NomenError } from "@nomen/core";
import type { Precision } from "@nomen/runtime";
import { type Sentence, segmentDocument } from "@nomen/tokenization/internal";
import type { Decoding, ScoredSpan } from "./decode.js";
import type { Network } from "./network.js";
import { cutIntoPasses, packedRows, toPieces, windowsOf } from "./pieces.js";

/** An entity that a recogniser found. */
export interface FoundMention extends Mention {
  confidence: number;
}

const VISIBLE = /[^\p{White_Space}\p{Default_Ignorable_Code_Point}\p{Cc}]/u;

/**
 * The entities of each document. A long sentence is read in overlapping windows, whose scores are joined
 * before decoding, so an entity at a window's edge is found once and whole.
 */
export async function findEntities(
  network: Network,
  documents: readonly Document[],
  { precision, decoding, signal }: { precision: Precision; decoding: Decoding; signal?: AbortSignal },
): Promise<FoundMention[][]> {
  const { encoder, outputs } = network;
  const windows = documents.flatMap((document, owner) =>
    segmentDocument(document).flatMap((sentence) =>
      windowsOf(encoder, sentence.words).map((window) => ({
        ...window,
        ...toPieces(encoder, sentence.words.slice(window.start, window.end)),
        sentence,
        owner,
      })),
    ),
  );

  const found = documents.map((): FoundMention[] => []);
  let sentenceLogits = new Float32Array();
  for (const pass of cutIntoPasses(windows)) {
    await setImmediate();
    signal?.throwIfAborted();
    const ids = pass.map((window) => window.ids);
    const rows = Int32Array.from(
      packedRows(pass, ({ wordStarts, start, keepStart, keepEnd }) =>
        wordStarts.slice(keepStart - start, keepEnd - start),
      ),
    );
    const scores = encoder.device.run(() => network.score(ids, { rows, precision }));
    const logits = await scores.data().finally(() => scores.dispose());
    if (!logits.every(Number.isFinite)) {
      throw new NomenError(
        "DAMAGED_MODEL",
        "the model gives scores that are not numbers: its weights are damaged",
      );
    }

    let read = 0;
    for (const { sentence, owner, keepStart, keepEnd } of pass) {
      if (keepStart === 0) sentenceLogits = new Float32Array(sentence.words.length * outputs);
      const size = (keepEnd - keepStart) * outputs;
      sentenceLogits.set(logits.subarray(read, read + size), keepStart * outputs);
      read += size;
      if (keepEnd < sentence.words.length) continue;
      for (const span of network.decode(sentenceLogits, decoding)) {
        const mention = toMention(span, sentence, documents[owner]!);
        if (mention) found[owner]!.push(mention);
      }
    }
  }
  return found;
}

/** A file's own tokens may be invisible; an entity neither starts nor ends with one. */
function toMention(
  span: ScoredSpan,
  { words, offsets }: Sentence,
  { text }: Document,
): FoundMention | undefined {
  const visible = offsets.slice(span.start, span.end).filter((_, i) => VISIBLE.test(words[span.start + i]!));
  if (visible.length === 0) return undefined;
  const [start, end] = [visible[0]!.start, visible.at(-1)!.end];
  const confidence = Number(span.confidence.toPrecision(4));
  return { start, end, text: text.slice(start, end), type: span.type, confidence };
}
