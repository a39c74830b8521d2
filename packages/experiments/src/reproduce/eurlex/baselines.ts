import type { BenchEntity, BenchMention } from "@nomen/datasets/internal";

/** Gives a mention the id of one of its candidates, or null if it has none. */
export type Baseline = (mention: Pick<BenchMention, "candidates" | "context">) => string | null;

type Weights = Map<string, number>;

/** The weights of the cosine that the dev set chooses from. */
const COSINE_WEIGHTS = [0, 5, 10, 20, 40, 80, 160];

export const byPrior: Baseline = ({ candidates }) => candidates[0]?.id ?? null;

function countWords(text: string): Weights {
  const counts: Weights = new Map();
  for (const word of text.toLowerCase().match(/[a-z]{3,}/g) ?? [])
    counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

/** TF-IDF cosines between a context and entities, with words as rare as they are among the entities' texts. */
function createCosines(entities: readonly BenchEntity[]): (context: string, ids: string[]) => number[] {
  const counts = new Map(entities.map(({ id, text }) => [id, countWords(text)]));
  const holders: Weights = new Map();
  for (const words of counts.values())
    for (const word of words.keys()) holders.set(word, (holders.get(word) ?? 0) + 1);

  const weigh = (words: Weights): Weights => {
    const weights = [...words]
      .filter(([word]) => holders.has(word))
      .map(
        ([word, count]) =>
          [word, (1 + Math.log(count)) * Math.log(counts.size / holders.get(word)!)] as const,
      );
    const length = Math.hypot(...weights.map(([, weight]) => weight)) || 1;
    return new Map(weights.map(([word, weight]) => [word, weight / length]));
  };
  const vectors = new Map<string, Weights>();
  return (context, ids) => {
    const around = weigh(countWords(context));
    return ids.map((id) => {
      if (!vectors.has(id)) vectors.set(id, weigh(counts.get(id) ?? new Map()));
      let sum = 0;
      for (const [word, weight] of vectors.get(id)!) sum += weight * (around.get(word) ?? 0);
      return sum;
    });
  };
}

/** The baseline that maximises ln(prior) + weight × cosine, with the weight that does best on `dev`. */
export function fitTfIdf(
  entities: readonly BenchEntity[],
  dev: readonly BenchMention[],
): { weight: number; choose: Baseline } {
  const cosinesOf = createCosines(entities);
  const chooser = ({ candidates, context }: Parameters<Baseline>[0]): ((weight: number) => string | null) => {
    const cosines = cosinesOf(
      context,
      candidates.map(({ id }) => id),
    );
    return (weight) => {
      const scores = candidates.map(({ prior }, place) => Math.log(prior) + weight * cosines[place]!);
      return candidates[scores.indexOf(Math.max(...scores))]?.id ?? null;
    };
  };
  const choosers = dev.map(chooser);
  const right = COSINE_WEIGHTS.map(
    (weight) => dev.filter(({ link }, place) => choosers[place]!(weight) === link.id).length,
  );
  const weight = COSINE_WEIGHTS[right.indexOf(Math.max(...right))]!;
  return { weight, choose: (mention) => chooser(mention)(weight) };
}
