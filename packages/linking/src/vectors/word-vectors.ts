import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { type DownloadProgress, InputError } from "@nomen/core";
import type { WordVectorsIdentity } from "@nomen/knowledge";
import { readEncoderVectors } from "./read-encoder-vectors.js";
import { readVectorFile } from "./read-vector-file.js";

const DEFAULT_WORD_VECTORS = "google-bert/bert-base-uncased";

/** Frozen vectors of words. The `name` of a file or folder is `./` and its last part, so it is safe to store. */
export interface WordVectors extends WordVectorsIdentity {
  /** Of length 1, and shared: do not write to it. Undefined for an unknown word. */
  vectorOf(word: string): Float32Array | undefined;
}

export interface LoadedWordVectors extends WordVectors {
  /** The known words, roughly the commonest first. */
  words(): Promise<Iterable<string>>;
}

export interface WordVectorsOptions {
  onProgress?: (progress: DownloadProgress) => void;
  signal?: AbortSignal;
}

/**
 * @param source - A BERT-family model on the hub or in a folder, whose input embeddings are used; or a file of
 * word2vec or GloVe, which may be gzipped, and is taken for word2vec's binary format if its name ends in `.bin`.
 */
export async function loadWordVectors(
  source: string = DEFAULT_WORD_VECTORS,
  options: WordVectorsOptions = {},
): Promise<LoadedWordVectors> {
  const status = statSync(source, { throwIfNoEntry: false });
  if (!status && /^[./\\]|\.(bin|gz|txt|vec)$/i.test(source)) {
    const message = "no such file or folder of word vectors; give their path (--word-vectors)";
    throw new InputError("UNREADABLE_FILE", message, { file: source });
  }
  const read = status && !status.isDirectory() ? readVectorFile : readEncoderVectors;
  return { name: status ? `./${basename(resolve(source))}` : source, ...(await read(source, options)) };
}
