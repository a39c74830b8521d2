import type { Device, Parameter } from "@nomen/runtime";
import { type EncoderConfig, familyOf } from "./config.js";
import type { WeightSpec } from "./families/family.js";

export const HEAD_NAMES = { weight: "classifier.weight", bias: "classifier.bias" };

/** An encoder's weights, in the order of its `tensors`. */
export function listWeights(config: EncoderConfig): WeightSpec[] {
  const specs: WeightSpec[] = [];
  familyOf(config).createNetwork(config, (spec) => {
    specs.push(spec);
    return { parameter: {} as Parameter };
  });
  return specs;
}

/** Whether a device may hold this weight in fewer bits. One that has 16-bit matrices holds tables so too. */
export function mayBeRounded(device: Device, { isDense, shape }: WeightSpec): boolean {
  return Boolean(isDense) || (device.halfParameter !== undefined && shape.length === 2);
}

/** The shape of the parameter that holds all of a spec's tensors. */
export function stackedShape({ names, shape }: Pick<WeightSpec, "names" | "shape">): number[] {
  return [names.length * shape[0]!, ...shape.slice(1)];
}

/** The name under which a model with a head keeps one of its encoder's tensors. */
export function storedName(config: EncoderConfig, name: string): string {
  return `${familyOf(config).prefix}.${name}`;
}

/** A bare encoder has no prefix, and checkpoints that came from TensorFlow say gamma and beta. */
export function possibleNames(config: EncoderConfig, name: string): string[] {
  const old = name
    .replace(/LayerNorm\.weight$/, "LayerNorm.gamma")
    .replace(/LayerNorm\.bias$/, "LayerNorm.beta");
  return [name, old].flatMap((variant) => [storedName(config, variant), variant]);
}

/** One adapter serves all of a stacked weight, and is named after its first tensor. */
export function adapterName({ names }: WeightSpec, part: "down" | "up"): string {
  return names[0]!.replace(/weight$/, `adapter.${part}`);
}
