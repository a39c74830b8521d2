/** The parts of a `tokenizer.json` that we read. The rest passes through untouched. */
export interface TokenizerDefinition {
  added_tokens: { id: number; content: string; special?: boolean }[];
  normalizer: Step | null;
  pre_tokenizer: Step | null;
  post_processor: Step | null;
  decoder: Step | null;
  model: {
    vocab: Record<string, number> | [piece: string, score: number][];
    unk_token?: string | null;
    unk_id?: number | null;
    [setting: string]: unknown;
  };
}

export interface Step {
  type: string;
  [setting: string]: unknown;
}

/** A step and, where it is a sequence, all the steps inside it. */
export function flattenSteps(step: Step | null | undefined): Step[] {
  if (!step) return [];
  const inner = (step.normalizers ?? step.pretokenizers ?? step.processors ?? []) as Step[];
  return [step, ...inner.flatMap(flattenSteps)];
}

export function listPieces({ model: { vocab } }: TokenizerDefinition): string[] {
  if (Array.isArray(vocab)) return vocab.map(([piece]) => piece);
  const pieces: string[] = [];
  for (const piece of Object.keys(vocab)) pieces[vocab[piece]!] = piece;
  return Array.from(pieces, (piece) => piece ?? "");
}

/** Even an uncased vocabulary has a few capitals, among its symbols. */
const STRAY_SHARE = 0.01;

/** A list of pieces does not say how its text was normalised, but its pieces show what survived. */
export function defineWordPiece(vocab: Record<string, number>): TokenizerDefinition {
  const words = Object.keys(vocab).filter((piece) => /^(##)?[\p{LC}\p{M}]+$/u.test(piece));
  const isCommon = (sign: RegExp): boolean =>
    words.filter((piece) => sign.test(piece.normalize("NFD"))).length > STRAY_SHARE * words.length;
  const lowercase = !isCommon(/\p{Lu}/u);
  return {
    added_tokens: specialTokens(vocab, ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]),
    normalizer: {
      type: "BertNormalizer",
      clean_text: true,
      handle_chinese_chars: true,
      // With null, accents go when capitals do.
      strip_accents: lowercase && isCommon(/\p{LC}\p{Mn}/u) ? false : null,
      lowercase,
    },
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: {
      type: "BertProcessing",
      cls: ["[CLS]", vocab["[CLS]"]],
      sep: ["[SEP]", vocab["[SEP]"]],
    },
    decoder: { type: "WordPiece", prefix: "##", cleanup: true },
    model: {
      type: "WordPiece",
      unk_token: "[UNK]",
      continuing_subword_prefix: "##",
      max_input_chars_per_word: 100,
      vocab,
    },
  };
}

export function defineBytePairs(vocab: Record<string, number>, merges: string[]): TokenizerDefinition {
  const byteLevel = { type: "ByteLevel", add_prefix_space: true, trim_offsets: true };
  return {
    added_tokens: specialTokens(vocab, ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]),
    normalizer: null,
    pre_tokenizer: byteLevel,
    post_processor: {
      ...byteLevel,
      type: "RobertaProcessing",
      cls: ["<s>", vocab["<s>"]],
      sep: ["</s>", vocab["</s>"]],
    },
    decoder: byteLevel,
    model: { type: "BPE", unk_token: null, vocab, merges },
  };
}

export function specialTokens(
  vocab: Record<string, number>,
  pieces: string[],
): TokenizerDefinition["added_tokens"] {
  return pieces
    .filter((content) => vocab[content] !== undefined)
    .map((content) => addedToken(content, vocab[content]!, true));
}

export function addedToken(
  content: string,
  id: number,
  special: boolean,
): TokenizerDefinition["added_tokens"][number] {
  const matching = { single_word: false, lstrip: false, rstrip: false, normalized: !special };
  return { id, content, special, ...matching };
}
