import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describeCause, InputError, NomenError, unreadableFile } from "@nomen/core";
import { readJsonFile, readTextFile } from "@nomen/io";
import { defineSentencePiece, NUMBERINGS } from "./sentencepiece.js";
import {
  addedToken,
  defineBytePairs,
  defineWordPiece,
  flattenSteps,
  type TokenizerDefinition,
} from "./tokenizer-definition.js";

export const TOKENIZER_FILES = {
  preferred: "tokenizer.json",
  settings: "tokenizer_config.json",
  /** The pieces that were added to a vocabulary, which `preferred` lists itself. */
  additions: "added_tokens.json",
} as const;

const [PIECE_LIST, PIECE_IDS, MERGE_LIST] = ["vocab.txt", "vocab.json", "merges.txt"];
const [DEBERTA_MODEL, FAIRSEQ_MODEL] = ["spm.model", "sentencepiece.bpe.model"];

/** The sets of files that can each hold a vocabulary, the best first. */
export const VOCABULARY_FILES: readonly (readonly string[])[] = [
  [TOKENIZER_FILES.preferred],
  [PIECE_LIST],
  [PIECE_IDS, MERGE_LIST],
  [DEBERTA_MODEL],
  [FAIRSEQ_MODEL],
];

/** Names in the settings file, each with the field of BERT's normaliser that it overrides, as in transformers. */
const BERT_SETTINGS = Object.entries({
  do_lower_case: "lowercase",
  strip_accents: "strip_accents",
  tokenize_chinese_chars: "handle_chinese_chars",
});

interface TokenizerSource {
  definition: TokenizerDefinition;
  /** The file to blame if the definition turns out unusable. */
  file: string;
}

export function damagedTokenizer(file: string, reason: string, cause?: unknown): InputError {
  const message = `is not a usable tokenizer file: ${reason}; download or copy the model again`;
  return new InputError("BAD_TOKENIZER", message, { file, cause });
}

/** A folder, with a reader for the JSON files that it may lack. */
interface Folder {
  path: string;
  names: readonly string[];
  readOptional(name: string): Promise<Record<string, unknown>>;
}

/** Reads a folder's tokenizer in any of its layouts, with the settings file applied. */
export async function readTokenizerFiles(path: string): Promise<TokenizerSource> {
  const names = await readdir(path).catch((cause: unknown) => {
    throw unreadableFile(path, cause);
  });
  const readOptional: Folder["readOptional"] = async (name) =>
    names.includes(name) ? readJsonObject(join(path, name)) : {};
  const folder = { path, names, readOptional };
  const source = await readDefinition(folder);
  if (!names.includes(TOKENIZER_FILES.preferred)) await addPieces(source.definition, folder);

  const settings = await readOptional(TOKENIZER_FILES.settings);
  const { normalizer } = source.definition;
  for (const [setting, field] of BERT_SETTINGS) {
    const value = settings[setting];
    if (normalizer?.type !== "BertNormalizer" || value === undefined) continue;
    if (value !== null && typeof value !== "boolean") {
      throw damagedTokenizer(join(path, TOKENIZER_FILES.settings), `"${setting}" is neither true nor false`);
    }
    normalizer[field] = value;
  }
  return source;
}

/** The file does not say which are special, but those are written in brackets. */
async function addPieces(
  { added_tokens: added }: TokenizerDefinition,
  { path, readOptional }: Folder,
): Promise<void> {
  const known = new Set(added.map(({ content }) => content));
  for (const [piece, id] of Object.entries(await readOptional(TOKENIZER_FILES.additions))) {
    if (!Number.isInteger(id))
      throw damagedTokenizer(
        join(path, TOKENIZER_FILES.additions),
        `the id of "${piece}" is not a whole number`,
      );
    if (!known.has(piece)) added.push(addedToken(piece, id as number, /^(<.+>|\[.+\])/.test(piece)));
  }
}

export async function writeTokenizerFiles(folder: string, definition: TokenizerDefinition): Promise<void> {
  const { normalizer } = definition;
  // Written even when empty, or settings left in the folder by another tokenizer would apply to this one.
  const settings = Object.fromEntries(
    BERT_SETTINGS.map(([setting, field]) => [setting, normalizer?.[field]]),
  );
  // transformers builds DeBERTa's normaliser anew from this setting.
  if (flattenSteps(normalizer).some(({ type }) => type === "Lowercase")) settings.do_lower_case = true;
  try {
    await writeFile(join(folder, TOKENIZER_FILES.preferred), JSON.stringify(definition));
    await writeFile(join(folder, TOKENIZER_FILES.settings), `${JSON.stringify(settings, null, 2)}\n`);
  } catch (cause) {
    const message = `cannot save the tokenizer in ${folder}: ${describeCause(cause)}`;
    throw new NomenError("UNWRITABLE", message, { cause });
  }
}

async function readDefinition(folder: Folder): Promise<TokenizerSource> {
  const { preferred } = TOKENIZER_FILES;
  const name = VOCABULARY_FILES.map(([first]) => first!).find((candidate) =>
    folder.names.includes(candidate),
  );
  const file = join(folder.path, name ?? preferred);
  switch (name) {
    case preferred: {
      const definition = (await readJsonObject(file)) as Partial<TokenizerDefinition>;
      if (!definition.model?.vocab) throw damagedTokenizer(file, "it has no vocabulary");
      return { file, definition: { added_tokens: [], ...definition } as TokenizerDefinition };
    }
    case PIECE_LIST: {
      const vocab = Object.fromEntries((await readLines(file)).map((piece, id) => [piece, id]));
      return { file, definition: defineWordPiece(vocab) };
    }
    case PIECE_IDS: {
      const vocab = (await readJsonObject(file)) as Record<string, number>;
      return {
        file,
        definition: defineBytePairs(vocab, await readMerges(join(folder.path, MERGE_LIST), vocab)),
      };
    }
    case DEBERTA_MODEL:
    case FAIRSEQ_MODEL:
      return { file, definition: await readSentencePiece(folder, name) };
    default:
      throw new InputError(
        "MISSING_TOKENIZER",
        `is missing; copy it from the model, or else ${PIECE_LIST}, ${PIECE_IDS} with ${MERGE_LIST}, ${DEBERTA_MODEL} or ${FAIRSEQ_MODEL}`,
        { file },
      );
  }
}

async function readSentencePiece({ path, readOptional }: Folder, name: string): Promise<TokenizerDefinition> {
  const file = join(path, name);
  const [settings, config] = [
    await readOptional(TOKENIZER_FILES.settings),
    await readOptional("config.json"),
  ];
  if (settings.split_by_punct) {
    const message =
      "has split_by_punct, which is not supported; save the tokenizer with transformers' save_pretrained";
    throw new InputError("BAD_TOKENIZER", message, { file: join(path, TOKENIZER_FILES.settings) });
  }
  // Two families give this file one name, and number its pieces differently.
  const owner =
    settings.tokenizer_class ?? config.tokenizer_class ?? config.model_type ?? config.architectures;
  const family =
    name === DEBERTA_MODEL ? "deberta" : /camembert/i.test(String(owner)) ? "camembert" : "xlmRoberta";
  const bytes = await readFile(file).catch((cause: unknown) => {
    throw unreadableFile(file, cause);
  });
  try {
    // The other two ignore the setting, though some of their folders have it.
    return defineSentencePiece(
      bytes,
      NUMBERINGS[family],
      family === "deberta" && settings.do_lower_case === true,
    );
  } catch (cause) {
    throw damagedTokenizer(file, describeCause(cause), cause);
  }
}

async function readMerges(file: string, vocab: Record<string, number>): Promise<string[]> {
  const lines = await readLines(file);
  const headerLines = lines[0]?.startsWith("#version") ? 1 : 0;
  const merges = lines.slice(headerLines);
  if (merges.length === 0) throw damagedTokenizer(file, "it has no merges");
  const bad = merges.findIndex(
    (merge) => !merge.includes(" ") || !Object.hasOwn(vocab, merge.replace(" ", "")),
  );
  if (bad >= 0) {
    throw new InputError(
      "BAD_TOKENIZER",
      "expected two pieces that join into a known one; copy the model again",
      {
        file,
        line: headerLines + bad + 1,
      },
    );
  }
  return merges;
}

async function readLines(file: string): Promise<string[]> {
  const lines = (await readTextFile(file)).split(/\r?\n/);
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

async function readJsonObject(file: string): Promise<Record<string, unknown>> {
  const value = await readJsonFile(file);
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw damagedTokenizer(file, "it does not hold a JSON object");
  }
  return value as Record<string, unknown>;
}
