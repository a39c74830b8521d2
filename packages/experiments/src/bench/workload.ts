import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError, type LabelledSentence } from "@nomen/core";
import { readLabelledDocuments } from "@nomen/datasets";
import { locateModel } from "@nomen/encoders";
import { labelSentences, loadTokenizer } from "@nomen/tokenization";
import { randomSentences, toColumns, writeRandomEncoder } from "./random-inputs.js";

export interface WorkloadOptions {
  /** Labelled files or public sets. The default is CrossNER music. */
  train?: string;
  test?: string;
  /** The default is `bert-base-cased`. */
  encoder?: string;
  /** Stand in for whichever of those is not given, with random words and weights of the same size. */
  random?: boolean;
  signal?: AbortSignal;
}

/** The same files for both contestants, all downloaded before any clock starts. */
export interface Workload {
  folder: string;
  encoder: string;
  train: string;
  test: string;
  /** Of all the test sentences, and of the first. */
  testPieces: { all: number; first: number };
  /** One sentence; up to a hundred; and those ten times over. */
  samples: Record<"one" | "some" | "tenfold", string>;
}

export async function prepareWorkload(folder: string, options: WorkloadOptions): Promise<Workload> {
  const { random, signal } = options;
  const read = async (split: "train" | "test", size: number): Promise<LabelledSentence[]> => {
    if (random && options[split] === undefined) return randomSentences(size, split);
    const file = options[split] ?? `crossner:music:${split}`;
    const documents = await readLabelledDocuments(file, { signal });
    const sentences = documents.flatMap((document) => labelSentences(document, () => {}));
    if (sentences.some(({ entities }) => entities.length > 0)) return sentences;
    throw new InputError("NO_ENTITIES", "has no labelled entity", { file });
  };
  const write = async (name: string, sentences: readonly LabelledSentence[]): Promise<string> => {
    await writeFile(join(folder, name), sentences.map(toColumns).join("\n"));
    return join(folder, name);
  };

  const [train, test] = [await read("train", 100), await read("test", 465)];
  let encoder = join(folder, "encoder");
  if (random && options.encoder === undefined) await writeRandomEncoder(encoder);
  else encoder = await locateModel(options.encoder ?? "bert-base-cased", { signal });

  const tokenizer = await loadTokenizer(encoder);
  // Like the peers, this counts each sentence's start and end pieces.
  const pieces = test.map(({ words }) => words.flatMap((word) => tokenizer.encodeWord(word)).length + 2);
  const some = test.slice(0, 100);
  return {
    folder,
    encoder,
    train: await write("train.txt", train),
    test: await write("test.txt", test),
    testPieces: { all: pieces.reduce((sum, count) => sum + count), first: pieces[0]! },
    samples: {
      one: await write("one.txt", test.slice(0, 1)),
      some: await write("some.txt", some),
      tenfold: await write("tenfold.txt", Array.from({ length: 10 }, () => some).flat()),
    },
  };
}
