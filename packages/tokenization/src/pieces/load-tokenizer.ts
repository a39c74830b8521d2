import { describeCause } from "@nomen/core";
import { createPieceEncoder, type PieceEncoder } from "./piece-encoder.js";
import { listPieces } from "./tokenizer-definition.js";
import { damagedTokenizer, readTokenizerFiles, writeTokenizerFiles } from "./tokenizer-files.js";

/** Turns words into the piece ids of one pretrained encoder. */
export interface PieceTokenizer {
  /**
   * The ids of a word as it stands after a blank: never none, and never a special id other than the unknown one.
   * Only the first 4,096 UTF-16 units of a word are read.
   */
  encodeWord(word: string): readonly number[];
  /** The id that opens a sequence: `[CLS]` or `<s>`. */
  readonly startId: number;
  /** The id that closes a sequence: `[SEP]` or `</s>`. */
  readonly endId: number;
  /** The id that hides a piece in masked-language training: `[MASK]` or `<mask>`, if there is one. */
  readonly maskId: number | undefined;
  /** The id that stands for text which the vocabulary cannot spell. */
  readonly unknownId: number;
  /** The highest id plus one. */
  readonly size: number;
  /** The vocabulary, by id, as its file spells it. */
  pieces(): string[];
  /** Writes what `loadTokenizer` needs into an existing folder. */
  save(folder: string): Promise<void>;
}

/** Far more than fills an encoder's window, and short enough to encode at once. */
const LONGEST_WORD = 4096;
const LONGEST_CACHED_WORD = 64;
const CACHED_WORDS = 50_000;

/** Loads the tokenizer in a model's folder, from `tokenizer.json`, `vocab.txt`, `vocab.json` with `merges.txt`, or a SentencePiece model. */
export async function loadTokenizer(folder: string): Promise<PieceTokenizer> {
  const { definition, file } = await readTokenizerFiles(folder);
  let encoder: PieceEncoder;
  try {
    encoder = createPieceEncoder(definition);
  } catch (cause) {
    throw damagedTokenizer(file, describeCause(cause), cause);
  }

  const { encode, startId, endId, unknownId, maskId, size } = encoder;
  const cache = new Map<string, readonly number[]>();
  return {
    startId,
    endId,
    unknownId,
    maskId,
    size,
    pieces: () => listPieces(definition),
    encodeWord(word) {
      if (word.length > LONGEST_CACHED_WORD) return encode(word.slice(0, LONGEST_WORD));
      let ids = cache.get(word);
      if (!ids) {
        // Common words return within a few sentences, so starting afresh costs less than tracking use.
        if (cache.size >= CACHED_WORDS) cache.clear();
        // A word is often a slice of its document, which a copy lets go of.
        const copy = Array.from(word).join("");
        ids = Object.freeze(encode(copy));
        cache.set(copy, ids);
      }
      return ids;
    },
    save: (destination) => writeTokenizerFiles(destination, definition),
  };
}
