import type { Document } from "@nomen/core";
import type { CandidateSource } from "./candidates/candidate-source.js";
import { preselect } from "./candidates/preselect.js";
import { type Choice, selectCandidates } from "./candidates/select-candidates.js";
import { type Doubts, doubtsOf } from "./doubts.js";
import type { Entries } from "./entries.js";
import { type Columns, FEATURES, untrainedScores } from "./evidence/features.js";
import { gatherEvidence } from "./evidence/gather-evidence.js";
import { locate } from "./evidence/scene.js";
import type { Memory } from "./memory.js";
import { toModelInput } from "./model-input.js";
import type { ModelInput } from "./models/link-model.js";
import { Passage } from "./passage.js";
import type { LinkerSettings } from "./settings.js";
import { TRUST } from "./temper.js";
import type { WordVectors } from "./vectors/word-vectors.js";

/** Mentions that are linked together, each with at least one candidate. */
export interface Block {
  choices: Choice[];
  /** Of a mention's option, by their places. */
  doubts(mention: number, option: number): Doubts;
  /** For `local` and `global`. */
  input?: ModelInput;
  /** For the default recipe, `[options, features]`. */
  evidence?: Float32Array;
  /** For the linker that needs no training. */
  untrainedScores?: number[][];
}

/** What turns documents into blocks. */
export interface Reader {
  source: CandidateSource;
  entries: Entries;
  memory: Memory;
  vectors: WordVectors | undefined;
  /** Undefined for the linker that needs no training. */
  settings: LinkerSettings | undefined;
  limit: number;
}

/** The CRF's table grows with the square of this. */
const MOST_MENTIONS = 100;

/** Reads no link, so labels cannot change a prediction. */
export function* toBlocks(
  { text, entities = [] }: Document,
  reader: Reader,
  selected: readonly Choice[] = selectCandidates(entities, reader),
): Generator<Block> {
  const choices = selected
    .filter(({ options }) => options.length > 0)
    .sort(({ mention: a }, { mention: b }) => a.start - b.start || a.end - b.end);
  if (choices.length === 0) return;
  const passage = new Passage(text, entities);
  const size = Math.ceil(choices.length / Math.ceil(choices.length / MOST_MENTIONS));
  const read = (reader.settings?.recipe ?? "default") === "default" ? withEvidence : asInPaper;
  for (let start = 0; start < choices.length; start += size) {
    yield read(choices.slice(start, start + size), passage, reader);
  }
}

function asInPaper(all: Choice[], passage: Passage, reader: Reader): Block {
  const { vectors, settings } = reader;
  const choices = all.map((choice) => preselect(choice, passage, vectors!, settings!.shortlist));
  return {
    choices,
    doubts: (mention, option) => doubtsOf(choices, mention, option, passage, reader),
    input: toModelInput(choices, passage, vectors!, settings!.contextWords),
  };
}

function withEvidence(choices: Choice[], passage: Passage, reader: Reader): Block {
  const { vectors, settings, memory } = reader;
  const readsNames = !settings || !memory.isAbroad;
  const columns = gatherEvidence(locate(choices, passage, memory), passage, { memory, vectors, readsNames });
  const doubts: Block["doubts"] = (mention, option) => doubtsOf(choices, mention, option, passage, reader);
  return settings
    ? { choices, doubts, evidence: toRows(columns) }
    : { choices, doubts, untrainedScores: columns.map((own) => untrainedScores(own, TRUST.untrained)) };
}

function toRows(mentions: readonly Columns[]): Float32Array {
  const count = mentions.reduce((sum, { prior }) => sum + prior!.length, 0);
  const values = new Float32Array(count * FEATURES.length);
  let first = 0;
  for (const columns of mentions) {
    for (const [column, feature] of FEATURES.entries()) {
      columns[feature]?.forEach((value, row) => {
        values[(first + row) * FEATURES.length + column] = value;
      });
    }
    first += columns.prior!.length;
  }
  return values;
}
