import { InputError } from "@nomen/core";
import type { PieceTokenizer } from "@nomen/tokenization";
import type { EncoderConfig } from "./config.js";

/** Tables are padded to a multiple of up to this many rows. */
const PADDING = 128;
const PAIRS = { fewest: 100, most: 400 };
/** Of the pairs, a model's own tokenizer has nearly all nearer than chance, and another's about half. */
const LEAST_NEARER_SHARE = 0.7;
/** Trained rows lean one way: their sum is some 4 to 20 times as long as that of random rows. */
const LEAST_TRAINED_LEAN = 2.5;
/** Far enough to mean nothing, and near enough to be about as frequent. */
const CONTROL_OFFSET = 17;
/** Below this share of known words, an encoder reads mostly the same unknown piece. */
const LEAST_KNOWN_SHARE = 1 / 3;

type ReadRows = (ids: Int32Array) => Promise<ArrayLike<number>>;

/**
 * Refuses another model's tokenizer. Sizes cannot tell: unrelated models share one, and some have thousands of
 * unused rows. But in a trained table a piece lies near its stem ("bands", "band"), if the ids are its own.
 */
export async function checkTokenizer(
  folder: string,
  tokenizer: PieceTokenizer,
  config: EncoderConfig,
  readRows: ReadRows,
): Promise<void> {
  const fits = await fitsTable(tokenizer, config.embeddingWidth ?? config.width, readRows);
  if (fits === false)
    throw damaged(folder, "its tokenizer is another model's, since its pieces do not match the weights");
  const padding = Math.min(PADDING, Math.max(8, config.vocabularySize / 10));
  if (fits === undefined) checkTokenizerSize(folder, tokenizer, config, padding);
}

/** Refuses a tokenizer with more pieces than the table has rows, or fewer by `unusedRows` or more. */
export function checkTokenizerSize(
  folder: string,
  { size }: PieceTokenizer,
  { vocabularySize }: EncoderConfig,
  unusedRows: number = Infinity,
): void {
  if (size <= vocabularySize && vocabularySize - size < unusedRows) return;
  throw damaged(folder, `its tokenizer has ${size} pieces, but its weights have ${vocabularySize}`);
}

function damaged(folder: string, reason: string): InputError {
  const advice = "give it the tokenizer files that its weights were trained with";
  return new InputError("DAMAGED_MODEL", `is damaged: ${reason}; ${advice}`, { file: folder });
}

/** Undefined if the table cannot tell, since it is untrained or too few pieces have a stem. */
async function fitsTable(
  tokenizer: PieceTokenizer,
  width: number,
  readRows: ReadRows,
): Promise<boolean | undefined> {
  const pairs = findStems(tokenizer.pieces());
  if (pairs.length < PAIRS.fewest) return undefined;
  const ids = pairs.flatMap(([piece, stem]) => [piece, stem, (stem + CONTROL_OFFSET) % tokenizer.size]);
  const rows = await readRows(Int32Array.from(ids));
  const dot = (a: number, b: number): number => {
    let sum = 0;
    for (let i = 0; i < width; i++) sum += rows[a * width + i]! * rows[b * width + i]!;
    return sum;
  };
  const nearness = (a: number, b: number): number => dot(a, b) / Math.sqrt(dot(b, b));
  const nearer = pairs.filter((_, at) => nearness(3 * at, 3 * at + 1) > nearness(3 * at, 3 * at + 2));
  if (nearer.length >= LEAST_NEARER_SHARE * pairs.length) return true;

  const sum = new Float64Array(width);
  let squares = 0;
  for (let i = 0; i < rows.length; i++) {
    sum[i % width]! += rows[i]!;
    squares += rows[i]! ** 2;
  }
  return Math.hypot(...sum) > LEAST_TRAINED_LEAN * Math.sqrt(squares) ? false : undefined;
}

/** The ids of pieces that are another piece and one more letter, with that piece's. */
function findStems(pieces: readonly string[]): [piece: number, stem: number][] {
  const seen = new Map<string, number>();
  const pairs: [number, number][] = [];
  for (let id = 0; id < pieces.length && pairs.length < PAIRS.most; id++) {
    const piece = pieces[id] ?? "";
    const stem = /\p{L}{5}$/u.test(piece) ? seen.get(piece.slice(0, -1)) : undefined;
    if (stem !== undefined) pairs.push([id, stem]);
    seen.set(piece, id);
  }
  return pairs;
}

/** Of the words that have a letter, the share that is spelt without the unknown piece. */
export function shareOfKnownWords(tokenizer: PieceTokenizer, words: Iterable<string>): number {
  let [all, known] = [0, 0];
  for (const word of words) {
    if (!/\p{L}/u.test(word)) continue;
    all++;
    if (!tokenizer.encodeWord(word).includes(tokenizer.unknownId)) known++;
  }
  return all === 0 ? 1 : known / all;
}

/** Refuses training text that an encoder cannot spell. `name` is what the user called the encoder. */
export function checkSpelling(tokenizer: PieceTokenizer, words: Iterable<string>, name: string): void {
  const share = shareOfKnownWords(tokenizer, words);
  if (share >= LEAST_KNOWN_SHARE) return;
  throw new InputError(
    "UNKNOWN_WORDS",
    `the encoder ${name} can spell only ${Math.floor(100 * share)}% of the words in the training text, so it cannot learn from it; name an encoder that knows the language, such as FacebookAI/xlm-roberta-base`,
  );
}
