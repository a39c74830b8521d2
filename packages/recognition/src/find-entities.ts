import { setImmediate } from "node:timers/promises";
import type { Document } from "@nomen/core";
import type { Precision } from "@nomen/runtime";
import type { Decoding } from "./decode.js";
import type { Network } from "./network.js";
import { type PieceSequence, packedRows } from "./pieces.js";
import { type FoundMention, tagDocuments } from "./tag-documents.js";

/** The entities of each document, from a network on its device. */
export function findEntities(
  network: Network,
  documents: readonly Document[],
  { precision, decoding, signal }: { precision: Precision; decoding: Decoding; signal?: AbortSignal },
): Promise<FoundMention[][]> {
  const { encoder, outputs } = network;
  const score = async (pass: readonly PieceSequence[]): Promise<Float32Array> => {
    await setImmediate();
    signal?.throwIfAborted();
    const ids = pass.map((sequence) => sequence.ids);
    const rows = Int32Array.from(packedRows(pass, ({ wordStarts }) => wordStarts));
    const scores = encoder.device.run(() => network.score(ids, { rows, precision }));
    return scores.data<"float32">().finally(() => scores.dispose());
  };
  return tagDocuments(
    { encoder, outputs, score, decode: (scores) => network.decode(scores, decoding) },
    documents,
  );
}
