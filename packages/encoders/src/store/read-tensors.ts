import type { Random } from "@nomen/core";
import { type Adapter, type Device, mergeAdapter, type Parameter, type Precision } from "@nomen/runtime";
import type { EncoderConfig } from "../config.js";
import { disposeTensors, type HeldTensor, parametersOf } from "../encoder.js";
import type { WeightSpec } from "../families/family.js";
import { type AdapterValues, createAdapter, drawAdapter } from "../layers/adapter.js";
import { adapterName, listWeights, mayBeRounded, stackedShape } from "../weights.js";
import { openQuantisedCache } from "./quantised-cache.js";
import type { Allocate } from "./reused-array.js";
import { shareWeight } from "./shared-weights.js";
import type { WeightsFile } from "./weights-file.js";

interface Source {
  config: EncoderConfig;
  weights: WeightsFile;
  /** The file of a folder that holds only adapters. */
  adapters: WeightsFile | undefined;
}

export interface ReadPlan {
  device: Device;
  /** The depth from which the weights learn or, with a rank, the adapters. `Infinity` for prediction. */
  lowestTrained: number;
  adapterRank: number;
  random: Random;
  precision: Precision;
  signal: AbortSignal | undefined;
}

/** Puts an encoder's weights on a device, one at a time, so that a model held in 8 bits never is in 32. */
export async function readTensors(
  { config, weights, adapters }: Source,
  plan: ReadPlan,
): Promise<HeldTensor[]> {
  const { device, lowestTrained, adapterRank, random } = plan;
  const tunesWeights = adapterRank === 0 && lowestTrained !== Infinity;
  const rounds = plan.precision === 8 && !tunesWeights;
  const readQuantised = rounds && device.quantisation ? await openQuantisedCache(weights, device) : undefined;
  const halfParameter = rounds ? device.halfParameter : undefined;
  // Rounded weights are read again for saving, and the checksum tells if their file has changed by then.
  if (halfParameter) await weights.checksum();
  // Under adapters no weight changes, so every model with the same base can use one copy.
  const sharedAs = !tunesWeights && (adapters || adapterRank > 0) ? await weights.checksum() : undefined;

  async function readAdapter(spec: WeightSpec): Promise<Adapter | undefined> {
    if (!spec.isDense) return undefined;
    const shape = stackedShape(spec);
    const learns = adapterRank > 0 && spec.depth >= lowestTrained;
    let values: AdapterValues | undefined;
    if (adapters && spec.depth > config.adapters!.frozenLayers) {
      const { rank } = config.adapters!;
      values = {
        down: await adapters.read({ names: [adapterName(spec, "down")], shape: [rank, shape[1]!] }),
        up: await adapters.read({ names: [adapterName(spec, "up")], shape: [shape[0]!, rank] }),
      };
    } else if (learns) values = drawAdapter(shape, adapterRank, random.fork(spec.names[0]!));
    return values && createAdapter(device, shape, values, learns);
  }

  async function readMerged(
    spec: WeightSpec,
    adapter: Adapter | undefined,
    allocate?: Allocate,
  ): Promise<Float32Array> {
    const values = await weights.read(spec, allocate);
    if (adapter) await mergeAdapter(values, adapter);
    return values;
  }

  async function readFrozen(spec: WeightSpec): Promise<{ parameter: Parameter; isRounded: boolean }> {
    if (halfParameter && mayBeRounded(device, spec))
      return { parameter: halfParameter(await weights.read(spec), stackedShape(spec)), isRounded: true };
    const rounded = spec.isDense ? await readQuantised?.(spec) : undefined;
    const parameter = rounded
      ? device.quantisedParameter(rounded, { backward: spec.depth >= lowestTrained })
      : device.parameter(await weights.read(spec), stackedShape(spec), { trainable: false });
    return { parameter, isRounded: rounded !== undefined };
  }

  async function readTensor(spec: WeightSpec, adapter: Adapter | undefined): Promise<HeldTensor> {
    if (tunesWeights) {
      const trainable = spec.depth >= lowestTrained;
      const parameter = device.parameter(await readMerged(spec, adapter), stackedShape(spec), { trainable });
      return { ...spec, parameter, read: () => parameter.read(), release: () => parameter.dispose() };
    }
    const key = `${sharedAs} ${spec.names} ${spec.shape} ${Boolean(readQuantised ?? halfParameter) && mayBeRounded(device, spec)}`;
    const held = await (sharedAs ? shareWeight(device, key, () => readFrozen(spec)) : readFrozen(spec));
    // Under adapters, `mergeAdapters` may replace any weight that can be rounded.
    const isInFile = held.isRounded || (sharedAs && mayBeRounded(device, spec));
    const read: HeldTensor["read"] = (allocate) =>
      isInFile ? readMerged(spec, adapter, allocate) : held.parameter.read();
    return { ...spec, release: () => held.parameter.dispose(), ...held, adapter, read };
  }

  const tensors: HeldTensor[] = [];
  try {
    for (const spec of listWeights(config)) {
      plan.signal?.throwIfAborted();
      const adapter = await readAdapter(spec);
      try {
        tensors.push(await readTensor(spec, adapter));
      } finally {
        if (tensors.at(-1)?.adapter !== adapter) for (const part of parametersOf(adapter)) part.dispose();
      }
    }
    return tensors;
  } catch (error) {
    disposeTensors(tensors);
    throw error;
  }
}
