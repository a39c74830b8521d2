import { type DownloadProgress, InputError } from "@nomen/core";
import { openModel } from "@nomen/encoders";
import { type DeviceOptions, openDevice, type Precision } from "@nomen/runtime";
import type { TaggerFactory } from "../heads/bio/model.js";
import { readModel } from "../store/model-folder.js";
import { createRecogniser, type Recogniser } from "./recogniser.js";

export interface LoadOptions extends DeviceOptions {
  /** 8, the default, lets `cpu` round the encoder's products to bytes, and `webgpu` its weights to 16 bits. With 32, all devices agree. */
  precision?: Precision;
  /** For a model with a tagger of your own: the function that it was trained with. */
  tagger?: TaggerFactory;
  /** For an adapter-only model whose encoder was a folder, and has moved: where it is now. */
  base?: string;
  onProgress?: (progress: DownloadProgress) => void;
  signal?: AbortSignal;
}

/** Opens a saved model, or any BERT-family token classifier from a folder or the hub. */
export async function loadRecogniser(name: string, options: LoadOptions = {}): Promise<Recogniser> {
  const { precision = 8, tagger, base, onProgress, signal } = options;
  checkPrecision(precision);
  const device = await openDevice(options);
  const reading = { device, precision, tagger, base, onProgress, signal };
  const stored = await openModel(name, options, (folder) => readModel(folder, name, reading));
  return createRecogniser(stored, precision);
}

export function checkPrecision(precision: unknown): void {
  if (precision !== undefined && precision !== 8 && precision !== 32) {
    throw new InputError("BAD_SETTING", `precision must be 8 or 32, not ${JSON.stringify(precision)}`);
  }
}
