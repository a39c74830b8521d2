import { createIdentity, type Part, withOutputNetwork } from "./layers.js";
import type { LinkModel, ModelOptions } from "./link-model.js";

/** Ψ, with the paper's A as `relevance` and B as `match`. */
export function createAttention(options: ModelOptions): Part {
  const { device, attendedWords: keep = 25 } = options;
  const body = { relevance: createIdentity(options), match: createIdentity(options) };
  return {
    body,
    score: ({ lists, context }) => device.attendToContext(lists, context, { ...body, keep }),
  };
}

/** Ganea and Hofmann's local model: attention over a mention's context, weighed against the prior. */
export function createLocalModel(options: ModelOptions): LinkModel {
  return withOutputNetwork(createAttention(options), options);
}
