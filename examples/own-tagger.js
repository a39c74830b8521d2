// Puts MoCL around a tagger and a key generator of your own, then opens the saved model again.
import { fileURLToPath } from "node:url";
import { readLabelledDocuments } from "@nomen/datasets";
import { loadRecogniser, trainRecogniser } from "@nomen/recognition";

const HIDDEN_WIDTH = 128;

/** A hidden layer between the encoder and the tags. */
function deepTagger({ encoder, domains: [target], random }) {
  const { device } = encoder;
  const createLayer = (inputs, outputs) => {
    const weights = Float32Array.from({ length: inputs * outputs }, () => random.normal() / inputs ** 0.5);
    return {
      weight: device.parameter(weights, [outputs, inputs], { trainable: true }),
      bias: device.parameter(new Float32Array(outputs), [outputs], { trainable: true }),
    };
  };
  const hidden = createLayer(encoder.width, HIDDEN_WIDTH);
  const output = createLayer(HIDDEN_WIDTH, 2 * target.types.length + 1);
  const logitsOf = (states) => device.dense(device.gelu(device.dense(states, hidden)), output);

  return {
    headParameters: [hidden.weight, hidden.bias, output.weight, output.bias],
    score: (sentences, options) => logitsOf(encoder.encode(sentences, options)),
    forward({ examples, batch, random, precision }) {
      const sentences = examples.map(({ ids }) => ids);
      const states = encoder.encode(sentences, { random, precision });
      // The sentences' pieces come one after another, with no padding.
      const starts = sentences.map((_, i) => sentences.slice(0, i).flat().length);
      const wordRows = examples.flatMap(({ wordStarts }, i) => wordStarts.map((row) => starts[i] + row));
      const labels = Int32Array.from(examples.flatMap(({ labels }) => labels));
      // A batch may come in several passes, whose losses must add up to its mean.
      const weights = new Float32Array(labels.length).fill(1 / batch.flatMap(({ labels }) => labels).length);
      const logits = logitsOf(device.takeRows(states, Int32Array.from(wordRows)));
      return {
        losses: { loss: device.crossEntropy(logits, labels, weights) },
        sentenceVectors: device.takeRows(states, Int32Array.from(starts)),
      };
    },
  };
}

/** Keys in which one entity gives way to the name of its type, or of a wrong one. */
function oneEntityKeys(sentences, { negatives }) {
  const types = [...new Set(sentences.flatMap(({ entities }) => entities.map(({ type }) => type)))];
  return {
    generate({ words, entities }, random) {
      if (entities.length === 0) return undefined;
      const { start, end, type } = random.pick(entities);
      const keyFor = (name) => ({
        words: words.toSpliced(start, end - start, name),
        entities: [{ start, end: start + 1, type: name }],
      });
      const wrongTypes = types.filter((other) => other !== type);
      return {
        positive: keyFor(type),
        negatives: Array.from({ length: negatives }, () => keyFor(random.pick(wrongTypes))),
      };
    },
  };
}

const at = (path) => fileURLToPath(new URL(path, import.meta.url));
const out = at("../models/own-tagger");

const { recogniser, history } = await trainRecogniser({
  train: await readLabelledDocuments(at("data/incidents.conll")),
  tagger: deepTagger,
  keyGenerator: oneEntityKeys,
  mocl: true,
  // A third of a small encoder keeps the example short.
  encoder: "distilbert-base-cased",
  layers: 2,
  epochs: 2,
  headLearningRate: 0.005,
  out,
});
recogniser.dispose();
console.table(history.map(({ epoch, losses }) => ({ epoch, ...losses })));

// A model folder holds no code, so opening it takes the tagger again.
const saved = await loadRecogniser(out, { tagger: deepTagger });
const { f1 } = await saved.evaluate(await readLabelledDocuments(at("data/incidents-test.conll")));
saved.dispose();
console.log(`Test F1 ${(100 * f1).toFixed(1)}`);
if (f1 < 0.3) {
  console.error("The tagger learnt next to nothing, so something has gone wrong.");
  process.exitCode = 1;
}
