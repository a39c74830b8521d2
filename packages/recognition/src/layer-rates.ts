import type { Encoder } from "@nomen/encoders";
import { type BertEncoder, listWeights } from "@nomen/encoders/internal";
import type { Parameter, ParameterGroup } from "@nomen/runtime";
import type { Settings } from "./settings.js";

/** The encoders' parameters, grouped by rate. The embeddings count as a layer below the first. */
export function groupByLayerRate(
  encoders: readonly Encoder[],
  { learningRate, layerRateFactor, weightDecay }: Settings,
): ParameterGroup[] {
  const byRate = new Map<number, Parameter[]>();
  for (const { config, parameters } of encoders as readonly BertEncoder[]) {
    for (const [index, { depth }] of listWeights(config).entries()) {
      const rate = learningRate * layerRateFactor ** (config.layers - depth);
      byRate.set(rate, [...(byRate.get(rate) ?? []), parameters[index]!]);
    }
  }
  return [...byRate].map(([rate, parameters]) => ({ parameters, learningRate: rate, weightDecay }));
}
