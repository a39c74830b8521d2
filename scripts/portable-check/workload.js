import { join } from "node:path";
import { randomSentences } from "../../packages/experiments/dist/bench/random-inputs.js";

/** The default recipe's own. PyTorch is given it too. */
export const BATCH_SIZE = 4;

export const encoderFolder = ({ work }) => join(work, "encoder");

/** `split` is `train` or `test`. */
export const sentencesOf = ({ size }, split) => randomSentences(size[`${split}Sentences`], split);

function toDocument({ words, entities }) {
  const endOf = (count) => words.slice(0, count).join(" ").length;
  return {
    text: words.join(" "),
    entities: entities.map(({ start, end, type }) => ({
      start: start && endOf(start) + 1,
      end: endOf(end),
      type,
    })),
  };
}

/** The default recipe, less what random weights and words cannot have. Two epochs are what PyTorch runs. */
export function trainingOptions(settings) {
  return {
    train: sentencesOf(settings, "train").map(toDocument),
    encoder: encoderFolder(settings),
    device: settings.device,
    batchSize: BATCH_SIZE,
    epochs: 2,
    entityAdapter: false,
    caseSwap: 0,
  };
}
