import { Tokenizer } from "@huggingface/tokenizers";
import { createCharacterMap } from "./character-map.js";
import { flattenSteps, type Step, type TokenizerDefinition } from "./tokenizer-definition.js";
import { createUnigramModel } from "./unigram-model.js";

/** The ideographs beyond U+FFFF that BERT sets apart. */
const ASTRAL_HAN = /[\u{20000}-\u{2A6DF}\u{2A700}-\u{2B81F}\u{2B920}-\u{2CEAF}\u{2F800}-\u{2FA1F}]/gu;

export interface PieceEncoder {
  encode(word: string): number[];
  startId: number;
  endId: number;
  unknownId: number;
  maskId: number | undefined;
  size: number;
}

/** Sets the library up to encode single words as plain text. Throws if the definition is unusable. */
export function createPieceEncoder(definition: TokenizerDefinition): PieceEncoder {
  const { added_tokens: addedTokens, model } = definition;
  const { vocab } = model;
  const idOf = (piece: string): number | undefined =>
    addedTokens.find(({ content }) => content === piece)?.id ??
    (Array.isArray(vocab) ? undefined : vocab[piece]);

  const [startId, endId] = findFrameIds(definition.post_processor) ?? [
    idOf("[CLS]") ?? idOf("<s>"),
    idOf("[SEP]") ?? idOf("</s>"),
  ];
  const unknownId = model.unk_id ?? idOf(model.unk_token ?? "<unk>");
  if (startId === undefined) throw new Error("it has no piece that starts a sequence, such as [CLS] or <s>");
  if (endId === undefined) throw new Error("it has no piece that ends a sequence, such as [SEP] or </s>");
  if (unknownId === undefined) throw new Error("it has no piece for unknown text, such as [UNK] or <unk>");

  const specialIds = new Set([
    startId,
    endId,
    unknownId,
    ...addedTokens.filter(({ special }) => special).map(({ id }) => id),
  ]);
  const findIds = createIdFinder(definition, specialIds);
  const encode = (word: string): number[] => {
    const ids = findIds(word).map((id) => (id === undefined || specialIds.has(id) ? unknownId : id));
    return ids.length > 0 ? ids : [unknownId];
  };
  // Some damage shows only in use, and should be reported while the file's name is at hand.
  encode("Nomen");

  const vocabIds = Array.isArray(vocab) ? [vocab.length - 1] : Object.values(vocab);
  // transformers numbers one of CamemBERT's placeholders past the end of its embeddings.
  const addedIds = addedTokens.flatMap(({ id, content }) => (content === "<unk>NOTUSED" ? [] : id));
  const ids = [...vocabIds, ...addedIds, startId, endId, unknownId];
  if (!ids.every((id) => Number.isInteger(id) && id >= 0)) throw new Error("an id is not a whole number");
  const maskId = idOf("[MASK]") ?? idOf("<mask>");
  return {
    encode,
    startId,
    endId,
    unknownId,
    maskId,
    size: ids.reduce((highest, id) => Math.max(highest, id)) + 1,
  };
}

/** The library's pipeline without the special tokens, so that their spellings are ordinary text. */
function createIdFinder(
  definition: TokenizerDefinition,
  specialIds: ReadonlySet<number>,
): (word: string) => (number | undefined)[] {
  const { normalizer, model } = definition;
  const preTokenizer = structuredClone(definition.pre_tokenizer);
  for (const step of flattenSteps(preTokenizer)) {
    if (step.type === "ByteLevel") step.add_prefix_space = true;
  }
  const unigram = Array.isArray(model.vocab) ? createUnigramModel(model.vocab, specialIds) : undefined;
  const tokenizer = new Tokenizer(
    {
      added_tokens: definition.added_tokens.filter(({ special }) => !special),
      normalizer,
      pre_tokenizer: preTokenizer,
      // With an empty model the library hands back the pre-tokenized parts, and still knows the added tokens.
      model: unigram ? { vocab: {} } : model,
      post_processor: null,
      decoder: null,
    },
    {},
  );
  useOwnTables(tokenizer.normalizer as LibraryNormalizer | null);
  const correct = createCorrector(definition);
  return (word) => {
    const parts: string[] = tokenizer.tokenize(correct(word));
    return parts.flatMap((part) => tokenizer.token_to_id(part) ?? unigram?.split(part).map(unigram.idOf));
  };
}

/** What we use of the library's normalisers. Its version is pinned for this reason. */
interface LibraryNormalizer {
  normalize(text: string): string;
  normalizers?: (LibraryNormalizer | null)[];
  charsmap?: string | null;
}

function useOwnTables(normalizer: LibraryNormalizer | null): void {
  if (normalizer?.charsmap)
    normalizer.normalize = createCharacterMap(Buffer.from(normalizer.charsmap, "base64"));
  normalizer?.normalizers?.forEach(useOwnTables);
}

/** Rewrites the few characters that the library's normalisers treat differently from Python's. */
function createCorrector({ normalizer, pre_tokenizer }: TokenizerDefinition): (word: string) => string {
  const steps = flattenSteps(normalizer);
  const lowersCase = steps.some((step) => step.lowercase || step.type === "Lowercase");
  const spacesHan = steps.some((step) => step.handle_chinese_chars);
  const splitsAtBlanks = flattenSteps(pre_tokenizer).some((step) => step.type === "WhitespaceSplit");
  return (word) => {
    let corrected = word;
    // Python lowers a letter at a time, and so never makes a final sigma.
    if (lowersCase) corrected = corrected.replaceAll("Σ", "σ");
    if (spacesHan) corrected = corrected.replace(ASTRAL_HAN, " $& ");
    // Next line is a blank everywhere but in JavaScript.
    if (splitsAtBlanks) corrected = corrected.replaceAll("\u0085", " ");
    return corrected;
  };
}

/** The ids that a post-processor puts before and after a single sequence. */
function findFrameIds(postProcessor: Step | null): (number | undefined)[] | undefined {
  for (const step of flattenSteps(postProcessor)) {
    if (Array.isArray(step.cls) && Array.isArray(step.sep)) return [step.cls[1], step.sep[1]];
    if (step.type === "TemplateProcessing") {
      const template = step.single as { SpecialToken?: { id: string } }[];
      const tokens = step.special_tokens as Record<string, { ids: number[] }>;
      return [template[0], template.at(-1)].map(
        (item) => item?.SpecialToken && tokens[item.SpecialToken.id]?.ids[0],
      );
    }
  }
  return undefined;
}
