import { dirname, resolve } from "node:path";
import { createRandom, type DownloadProgress, InputError, type Random } from "@nomen/core";
import { type DenseLayer, type Device, openDevice, type Precision } from "@nomen/runtime";
import { loadTokenizer, type PieceTokenizer } from "@nomen/tokenization";
import { checkTokenizer, checkTokenizerSize } from "./check-tokenizer.js";
import { type EncoderConfig, MAX_ADAPTER_RANK, readConfig, tensorsFileOf } from "./config.js";
import { createEncoder, type Encoder } from "./encoder.js";
import { openModel } from "./hub/locate-model.js";
import { openBase } from "./store/base.js";
import { type ReadPlan, readTensors } from "./store/read-tensors.js";
import { WeightsFile } from "./store/weights-file.js";
import { HEAD_NAMES, listWeights } from "./weights.js";

export interface EncoderOptions {
  /** The default is `openDevice()`. */
  device?: Device;
  /** What is to be trained. Without it, everything is frozen. */
  train?: {
    /** How many of the lowest layers stay as they are. The default is none. */
    frozenLayers?: number;
    /** The default is true when a layer is frozen, and it cannot be false then. Adapters always freeze them. */
    freezeEmbeddings?: boolean;
    /** Above 0, the weights stay frozen and low-rank adapters on them learn. The default is 0. */
    adapterRank?: number;
    /** For the adapters' first values. The default has a fixed seed. */
    random?: Random;
  };
  /**
   * With 8, `cpu` holds the layers' weights in 8 bits, and keeps that form in the cache, and `webgpu` holds
   * every matrix in 16. The default is 8 when adapters are trained, and otherwise 32. When the weights
   * themselves are trained, it is always 32.
   */
  precision?: Precision;
  /** The folder of the weights that a folder of adapters was trained on, if they have moved. */
  base?: string;
  onProgress?: (progress: DownloadProgress) => void;
  signal?: AbortSignal;
}

/** Loads an encoder from a folder, or from the hub by `name` or `name@revision`. */
export function loadEncoder(name: string, options: EncoderOptions = {}): Promise<Encoder> {
  return openModel(name, options, async (folder) => readEncoder(folder, await readConfig(folder), options));
}

/** `config` is the folder's own, or what `keepLowestLayers` made of it. */
export async function readEncoder(
  folder: string,
  config: EncoderConfig,
  options: EncoderOptions,
): Promise<Encoder> {
  const training = planTraining(config, options.train);
  const { signal, precision = training.adapterRank > 0 ? 8 : 32 } = options;
  const device = options.device ?? (await openDevice());
  return withWeights(folder, config, options, async (weights, adapters) => {
    // Reading the largest table takes about as long as building the tokenizer. A base may be in memory already.
    if (!adapters) weights.readAhead(listWeights(config)[0]!);
    const tokenizer = await loadTokenizer(folder);
    checkTokenizerSize(folder, tokenizer, config);
    const tensors = await readTensors(
      { config, weights, adapters },
      { ...training, device, precision, signal },
    );
    const baseChecksum = tensors.some(({ adapter }) => adapter) ? await weights.checksum() : undefined;
    const baseFolder = baseChecksum || adapters ? resolve(dirname(weights.path)) : undefined;
    const encoder = createEncoder({ device, tokenizer, config, tensors, baseFolder, baseChecksum });
    try {
      await checkTokenizer(folder, tokenizer, config, (ids) => {
        const rows = device.run(() => device.embed([{ table: tensors[0]!.parameter, ids }]));
        return rows.data().finally(() => rows.dispose());
      });
    } catch (error) {
      encoder.dispose();
      throw error;
    }
    return encoder;
  });
}

/** A token classifier's head, frozen. */
export async function readHead(
  folder: string,
  { device, width }: Encoder,
  labels: number,
): Promise<DenseLayer> {
  const config = await readConfig(folder);
  return WeightsFile.use(tensorsFileOf(folder, config), config, async (file) => {
    const weight = await file.read({ names: [HEAD_NAMES.weight], shape: [labels, width] });
    const bias = await file.read({ names: [HEAD_NAMES.bias], shape: [labels] });
    return {
      weight: device.parameter(weight, [labels, width], { trainable: false }),
      bias: device.parameter(bias, [labels], { trainable: false }),
    };
  });
}

/** A model's input embeddings alone, `[pieces, width]`, with the tokenizer that numbers their rows. */
export async function readPieceEmbeddings(
  folder: string,
): Promise<{ table: Float32Array; width: number; tokenizer: PieceTokenizer }> {
  const [config, tokenizer] = [await readConfig(folder), await loadTokenizer(folder)];
  const width = config.embeddingWidth ?? config.width;
  checkTokenizerSize(folder, tokenizer, config);
  const table = await withWeights(folder, config, {}, (weights) => weights.read(listWeights(config)[0]!));
  await checkTokenizer(folder, tokenizer, config, async (ids) => {
    const rows = new Float32Array(ids.length * width);
    for (const [row, id] of ids.entries())
      rows.set(table.subarray(id * width, (id + 1) * width), row * width);
    return rows;
  });
  return { table, width, tokenizer };
}

/** Opens a folder's weights or, if it holds only adapters, their base's and their own. */
function withWeights<T>(
  folder: string,
  config: EncoderConfig,
  options: EncoderOptions,
  read: (weights: WeightsFile, adapters?: WeightsFile) => Promise<T>,
): Promise<T> {
  return WeightsFile.use(tensorsFileOf(folder, config), config, async (own) => {
    if (!config.adapters) return read(own);
    const base = await openBase(folder, config, options);
    return read(base, own).finally(() => base.close());
  });
}

function planTraining(
  { layers, adapters }: EncoderConfig,
  train: EncoderOptions["train"],
): Pick<ReadPlan, "lowestTrained" | "adapterRank" | "random"> {
  const { frozenLayers = 0, adapterRank = 0, random = createRandom("adapters") } = train ?? {};
  const { freezeEmbeddings = frozenLayers > 0 } = train ?? {};
  const refuse = (message: string): never => {
    throw new InputError("BAD_SETTING", message);
  };
  if (!Number.isInteger(frozenLayers) || frozenLayers < 0 || frozenLayers > layers) {
    refuse(
      `frozenLayers is ${frozenLayers}, but this encoder has ${layers} layers; give a whole number from 0 to ${layers}`,
    );
  }
  if (!Number.isInteger(adapterRank) || adapterRank < 0 || adapterRank > MAX_ADAPTER_RANK) {
    refuse(`adapterRank must be a whole number from 0 to ${MAX_ADAPTER_RANK}, not ${adapterRank}`);
  }
  if (adapterRank > 0 && adapters && adapterRank !== adapters.rank) {
    refuse(
      `adapterRank is ${adapterRank}, but this model's adapters have rank ${adapters.rank}; give that, or 0 to train all its weights`,
    );
  }
  if (frozenLayers > 0 && !freezeEmbeddings && adapterRank === 0) {
    refuse("freezeEmbeddings cannot be false when layers above them are frozen");
  }
  const lowestTrained = freezeEmbeddings || adapterRank > 0 ? frozenLayers + 1 : 0;
  return { lowestTrained: train ? lowestTrained : Infinity, adapterRank, random };
}
