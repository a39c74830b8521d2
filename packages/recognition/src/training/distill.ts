import { createRandom, type Document, InputError } from "@nomen/core";
import { readSentences } from "@nomen/tokenization";
import { typesOf } from "../data/domains.js";
import type { Recogniser } from "../prediction/recogniser.js";
import { STUDENT, STUDENT_LAYERS } from "../recipes/presets.js";
import type { SettingsInput } from "../recipes/settings.js";
import { checkDestination } from "../store/model-folder.js";
import { fitToLanguage, settingsIn, type TrainingOptions, type TrainingProgress } from "./options.js";
import { findStartingPoint } from "./starting-point.js";
import { type TrainingResult, trainRecogniser } from "./train-recogniser.js";

export type DistillProgress =
  TrainingProgress | { kind: "labelling"; sentences: number; totalSentences: number };

export interface DistillOptions extends Omit<TrainingOptions, "train" | "onProgress"> {
  teacher: Recogniser;
  /** Unlabelled text like that which the student will read. */
  raw: Iterable<Document> | AsyncIterable<Document>;
  /** Gold labels, such as those that the teacher learnt from. */
  train?: readonly Document[];
  /** The most sentences of `raw` that the teacher labels. They are drawn evenly from all of it. */
  sentences?: number;
  onProgress?: (progress: DistillProgress) => void;
}

/** The gold sentences are repeated until they are about this share of the student's, and at most so often. */
const GOLD = { share: 0.1, repeats: 5 };

/** Trains a small, quick recogniser on what a slow, good one finds in raw text. */
export async function distillRecogniser(options: DistillOptions): Promise<TrainingResult> {
  const { teacher, raw, train = [], sentences: most = 12_000, ...training } = options;
  const { dev = [], test = [], seed = 0, from, out, onProgress, onWarning, signal } = training;
  if (!Number.isInteger(most) || most < 1) {
    throw new InputError("BAD_SETTING", `sentences must be a whole number from 1 up, not ${most}`);
  }
  const given = Object.entries(training).filter(([, value]) => value !== undefined);
  const student: TrainingOptions = { ...defaultsFor(training), ...Object.fromEntries(given), train };
  // Labelling takes minutes, so what would refuse the student comes first.
  const input = settingsIn(student);
  if (out !== undefined) await checkDestination(out);
  const texts = await drawSentences(raw, most, [...train, ...dev, ...test], seed);
  if (texts.length === 0)
    throw new InputError("TOO_LITTLE_TEXT", "the raw text has no sentence that is not labelled already");
  const sentences = texts.map(({ text }) => ({ words: text.split(" "), entities: [] }));
  const fitted = await fitToLanguage(input, { sentences }, { from, resumed: undefined }, (message) =>
    onWarning?.(message),
  );
  const { name, config } = await findStartingPoint(fitted, student);
  if (from === undefined) fitted.encoder = name;
  if (!bringsSettings(training) && training.encoder === undefined) {
    fitted.layers ??= Math.min(STUDENT_LAYERS, config.layers);
  }

  // The teacher's silence says nothing of a type that only the gold labels have.
  const isNarrower = typesOf(train).some((type) => !teacher.types.includes(type));
  const labelled: Document[] = [];
  for await (const document of teacher.predictAll(texts, { signal })) {
    labelled.push(isNarrower ? { ...document, labelledTypes: [...teacher.types] } : document);
    onProgress?.({ kind: "labelling", sentences: labelled.length, totalSentences: texts.length });
  }
  const gold = train.flatMap((document) => readSentences(document)).length;
  const repeats = Math.min(GOLD.repeats, Math.ceil((GOLD.share * labelled.length) / Math.max(1, gold)));
  return trainRecogniser({
    ...student,
    ...fitted,
    train: [...labelled, ...Array.from({ length: repeats }, () => train).flat()],
  });
}

/** A recipe, a preset or a model to start from has settings of its own. */
function bringsSettings({ recipe, preset, from }: Omit<TrainingOptions, "train">): boolean {
  return (recipe ?? preset ?? from) !== undefined;
}

/** The student's usual settings, less those that would contradict the given ones. */
function defaultsFor(given: Omit<TrainingOptions, "train">): SettingsInput {
  if (bringsSettings(given)) return {};
  const { learningRate, frozenLayers, ...rest } = STUDENT;
  if (given.adapterRank || given.entityAdapter || given.cloze) return rest;
  return given.frozenLayers ? { ...rest, learningRate } : STUDENT;
}

/** A reservoir sample of the sentences, without repeats and without those of `labelled`, which may be scored. */
async function drawSentences(
  raw: DistillOptions["raw"],
  most: number,
  labelled: readonly Document[],
  seed: number,
): Promise<Document[]> {
  const keyOf = ({ text }: Document): string => text.replace(/\s+/g, "");
  const sentencesOf = (document: Document): Document[] =>
    readSentences(document).map(({ words }) => fromWords(words));
  const taken = new Set(labelled.flatMap(sentencesOf).map(keyOf));
  const random = createRandom(seed).fork("raw sentences");
  const drawn: Document[] = [];
  let seen = 0;
  for await (const document of raw) {
    for (const sentence of sentencesOf(document)) {
      if (taken.has(keyOf(sentence))) continue;
      const place = seen++ < most ? drawn.length : random.below(seen);
      if (place >= most) continue;
      if (place < drawn.length) taken.delete(keyOf(drawn[place]!));
      taken.add(keyOf(sentence));
      drawn[place] = sentence;
    }
  }
  return drawn;
}

/** One sentence that keeps these very words, which splitting its text again might not. */
function fromWords(words: readonly string[]): Document {
  let end = -1;
  const spans = words.map(({ length }) => {
    const start = end + 1;
    end = start + length;
    return { start, end };
  });
  return { text: words.join(" "), words: spans, sentences: [{ start: 0, end }] };
}
