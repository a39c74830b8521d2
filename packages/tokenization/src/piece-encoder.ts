import { Tokenizer } from "@huggingface/tokenizers";
import { flattenSteps, type Step, type TokenizerDefinition } from "./tokenizer-definition.js";

export interface PieceEncoder {
  encode(word: string): number[];
  startId: number;
  endId: number;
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
    ...addedTokens.filter(({ special }) => special).map(({ id }) => id),
  ]);
  specialIds.delete(unknownId);

  const preTokenizer = structuredClone(definition.pre_tokenizer);
  for (const step of flattenSteps(preTokenizer)) {
    if (step.type === "ByteLevel") step.add_prefix_space = true;
  }
  const tokenizer = new Tokenizer(
    {
      added_tokens: addedTokens.filter(({ special }) => !special),
      normalizer: definition.normalizer,
      pre_tokenizer: preTokenizer,
      // A unigram model would find "</s>" among its pieces. A blank never reaches it, so one hides the piece.
      model: Array.isArray(vocab)
        ? {
            ...model,
            vocab: vocab.map((entry, id) => (specialIds.has(id) ? [` ${entry[0]}`, entry[1]] : entry)),
          }
        : model,
      post_processor: null,
      decoder: null,
    },
    {},
  );

  const encode = (word: string): number[] => {
    const ids: (number | undefined)[] = tokenizer.encode(word, { add_special_tokens: false }).ids;
    if (ids.length === 0) return [unknownId];
    return ids.map((id) => (id === undefined || specialIds.has(id) ? unknownId : id));
  };
  // Some damage shows only in use, and should be reported while the file's name is at hand.
  encode("Nomen");

  const vocabIds = Array.isArray(vocab) ? [vocab.length - 1] : Object.values(vocab);
  const ids = [...vocabIds, ...addedTokens.map(({ id }) => id), startId, endId, unknownId];
  if (!ids.every((id) => Number.isInteger(id) && id >= 0)) throw new Error("an id is not a whole number");
  return { encode, startId, endId, size: ids.reduce((highest, id) => Math.max(highest, id)) + 1 };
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
