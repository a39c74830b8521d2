import type { Random } from "@nomen/core";
import type { BertEncoder } from "@nomen/encoders/internal";
import type { DenseLayer, Losses } from "@nomen/runtime";
import { tf } from "@nomen/runtime/internal";
import { spansToTags } from "@nomen/tokenization";
import { packedRows } from "./pieces.js";
import { bioTags } from "./tag-set.js";
import type { Domain, Example, Pass, Tagger, TaggerOutput } from "./tagger.js";

/** The spread that transformers gives to a new layer's weights. */
const INITIAL_SPREAD = 0.02;

/** One encoder, and a BIO head for each domain. Its loss is the sum of the domains' mean losses per word. */
export class LinearTagger implements Tagger {
  readonly encoder: BertEncoder;
  readonly heads: ReadonlyMap<Domain, DenseLayer>;
  readonly headParameters: Tagger["headParameters"];

  constructor(encoder: BertEncoder, domains: readonly Domain[], random: Random) {
    const { device, width } = encoder;
    const createHead = (tags: number): DenseLayer => {
      const weights = Float32Array.from({ length: tags * width }, () => INITIAL_SPREAD * random.normal());
      return {
        weight: device.parameter(weights, [tags, width], { trainable: true }),
        bias: device.parameter(new Float32Array(tags), [tags], { trainable: true }),
      };
    };
    this.encoder = encoder;
    this.heads = new Map(domains.map((domain) => [domain, createHead(bioTags(domain.types).length)]));
    this.headParameters = [...this.heads.values()].flatMap(({ weight, bias }) => [weight, bias]);
  }

  forward({ examples, batch, random, precision }: Pass): TaggerOutput {
    const { device, config } = this.encoder;
    const domains = [...new Set(examples.map(({ domain }) => domain))];
    const firstRows = packedRows(examples, () => [0]);
    const wordRows = domains.map((domain) =>
      packedRows(examples, (example) => (example.domain === domain ? example.wordStarts : [])),
    );
    const rows = Int32Array.from([...firstRows, ...wordRows.flat()]);
    const states = this.encoder.encode(
      examples.map(({ ids }) => ids),
      { rows, random, precision },
    );
    let taken = 0;
    const takeStates = (count: number): tf.Tensor2D =>
      device.takeRows(
        states,
        Int32Array.from({ length: count }, () => taken++),
      );

    const sentenceVectors = takeStates(examples.length);
    const losses: Losses = { loss: tf.scalar(0) };
    for (const domain of domains) {
      const inDomain = (example: Example): boolean => example.domain === domain;
      const labels = Int32Array.from(examples.filter(inDomain).flatMap(labelsOf));
      const batchWords = batch.filter(inDomain).reduce((sum, { wordStarts }) => sum + wordStarts.length, 0);
      const words = device.dropout(takeStates(labels.length), { rate: config.headDropout, random });
      const logits = device.dense(words, this.heads.get(domain)!);
      const loss = device.crossEntropy(logits, labels, new Float32Array(labels.length).fill(1 / batchWords));
      losses[domain.role] = loss;
      losses.loss = tf.add(losses.loss, loss);
    }
    return { losses, sentenceVectors };
  }
}

function labelsOf({ sentence, domain, wordStarts }: Example): number[] {
  const tags = bioTags(domain.types);
  return spansToTags(sentence.entities, sentence.words.length)
    .slice(0, wordStarts.length)
    .map((tag) => tags.indexOf(tag));
}
