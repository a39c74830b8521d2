import { PbfReader } from "pbf";
import { type Step, specialTokens, type TokenizerDefinition } from "./tokenizer-definition.js";

type ScoredPiece = [piece: string, score: number];

/** What we use of SentencePiece's `ModelProto`. */
interface SentencePieceModel {
  pieces: ScoredPiece[];
  /** Those that text never gives, such as `[CLS]`. */
  controls: string[];
  isUnigram: boolean;
  /** The name and the table of its normalisation. */
  rule: string;
  table: Uint8Array;
}

/** How a family of encoders numbers the model's pieces, and frames a sentence. */
interface Numbering {
  arrange(pieces: ScoredPiece[]): ScoredPiece[];
  special: [start: string, end: string, unknown: string, padding: string, mask: string];
  /** Whether it splits at every kind of blank, or else at spaces alone. */
  splitsAtBlanks: boolean;
}

const unscored = (...pieces: string[]): ScoredPiece[] => pieces.map((piece) => [piece, 0]);
const FAIRSEQ_SPECIAL: Numbering["special"] = ["<s>", "</s>", "<unk>", "<pad>", "<mask>"];

/** fairseq, which trained two of these, put four pieces of its own first. */
export const NUMBERINGS: Record<"deberta" | "xlmRoberta" | "camembert", Numbering> = {
  deberta: {
    arrange: (pieces) => pieces,
    special: ["[CLS]", "[SEP]", "[UNK]", "[PAD]", "[MASK]"],
    splitsAtBlanks: false,
  },
  xlmRoberta: {
    arrange: (pieces) => [
      ...unscored("<s>", "<pad>", "</s>", "<unk>"),
      ...pieces.slice(3),
      ...unscored("<mask>"),
    ],
    special: FAIRSEQ_SPECIAL,
    splitsAtBlanks: true,
  },
  camembert: {
    arrange: (pieces) => [
      ...unscored("<s>NOTUSED", "<pad>", "</s>NOTUSED", "<unk>"),
      ["<unk>NOTUSED", -100],
      ...pieces.slice(1),
      ...unscored("<mask>"),
    ],
    special: FAIRSEQ_SPECIAL,
    splitsAtBlanks: true,
  },
};

/** The tokenizer that transformers makes of a SentencePiece model. It throws if the bytes are none that we can use. */
export function defineSentencePiece(
  bytes: Uint8Array,
  { arrange, special, splitsAtBlanks }: Numbering,
  lowersCase: boolean,
): TokenizerDefinition {
  const { pieces, controls, isUnigram, rule, table } = parseModel(bytes);
  if (!isUnigram) throw new Error("it is not a unigram model");
  const vocab = arrange(pieces);
  const [start, end, unknown, , mask] = special;
  const reserved = new Set([...special, ...controls]);
  // DeBERTa's mask follows its last piece.
  const ids: Record<string, number> = { [mask]: vocab.length };
  for (const [id, [piece]] of vocab.entries())
    if (reserved.has(piece) || piece.endsWith(">NOTUSED")) ids[piece] = id;

  const normalizers: Step[] = [
    // transformers.js does not read the table, and would miss that it folds case.
    ...(lowersCase || rule.endsWith("_cf") ? [{ type: "Lowercase" }] : []),
    table.length > 0
      ? { type: "Precompiled", precompiled_charsmap: Buffer.from(table).toString("base64") }
      : { type: "NFC" },
    { type: "Strip", strip_left: false, strip_right: true },
    { type: "Replace", pattern: { Regex: " {2,}" }, content: " " },
  ];
  const metaspace = { type: "Metaspace", replacement: "▁", prepend_scheme: "always", split: true };
  const frame = (piece: string): object => ({ SpecialToken: { id: piece, type_id: 0 } });
  const sequence = (id: string): object => ({ Sequence: { id, type_id: 0 } });
  const single = [frame(start), sequence("A"), frame(end)];
  return {
    added_tokens: specialTokens(ids, Object.keys(ids)).sort((a, b) => a.id - b.id),
    normalizer: { type: "Sequence", normalizers },
    pre_tokenizer: splitsAtBlanks
      ? { type: "Sequence", pretokenizers: [{ type: "WhitespaceSplit" }, metaspace] }
      : metaspace,
    post_processor: {
      type: "TemplateProcessing",
      single,
      pair: [...single, sequence("B"), frame(end)],
      special_tokens: Object.fromEntries(
        [start, end].map((id) => [id, { id, ids: [ids[id]], tokens: [id] }]),
      ),
    },
    decoder: metaspace,
    model: { type: "Unigram", unk_id: ids[unknown], vocab, byte_fallback: false },
  };
}

/** The numbers are those of the fields and constants in `sentencepiece_model.proto`. */
function parseModel(bytes: Uint8Array): SentencePieceModel {
  const model: SentencePieceModel = {
    pieces: [],
    controls: [],
    isUnigram: true,
    rule: "",
    table: new Uint8Array(),
  };
  const [UNIGRAM, CONTROL] = [1, 3];
  const reader = new PbfReader(bytes);
  const readPiece = (field: number, piece: ScoredPiece): void => {
    if (field === 1) piece[0] = reader.readString();
    else if (field === 2) piece[1] = reader.readFloat();
    else if (field === 3 && reader.readVarint() === CONTROL) model.controls.push(piece[0]);
  };
  const readTraining = (field: number): void => {
    if (field === 3) model.isUnigram = reader.readVarint() === UNIGRAM;
  };
  let isWhole = false;
  const readNormalisation = (field: number): void => {
    isWhole = true;
    if (field === 1) model.rule = reader.readString();
    else if (field === 2) model.table = reader.readBytes();
  };
  const readPart = <T>(read: (field: number, result: T) => void, result: T): T => {
    // The library would read on for as long as a damaged length says.
    const end = reader.readVarint() + reader.pos;
    if (end > bytes.length) throw new RangeError("a part runs past the end");
    return reader.readFields(read, result, end);
  };
  try {
    reader.readFields((field) => {
      if (field === 1) model.pieces.push(readPart(readPiece, ["", 0]));
      else if (field === 2) readPart(readTraining, undefined);
      else if (field === 3) readPart(readNormalisation, undefined);
    }, undefined);
  } catch {
    isWhole = false;
  }
  // The normalisation comes last, so a file that is cut between two pieces lacks it.
  if (!isWhole || model.pieces.length === 0) throw new Error("it is not a whole SentencePiece model");
  return model;
}
