import { type DownloadProgress, InputError } from "@nomen/core";
import { locateModel } from "@nomen/encoders/internal";
import { type DeviceOptions, openDevice, type Precision } from "@nomen/runtime";
import { readModel } from "./model-folder.js";
import { createRecogniser, type Recogniser } from "./recogniser.js";
import type { TaggerFactory } from "./tagger.js";

export interface LoadOptions extends DeviceOptions {
  /** 8, the default, lets `cpu` round the encoder's products to bytes. With 32, all devices agree. */
  precision?: Precision;
  /** For a model with a tagger of your own: the function that it was trained with. */
  tagger?: TaggerFactory;
  onProgress?: (progress: DownloadProgress) => void;
  signal?: AbortSignal;
}

/** Opens a saved model, or any BERT-family token classifier from a folder or the hub. */
export async function loadRecogniser(name: string, options: LoadOptions = {}): Promise<Recogniser> {
  const { precision, tagger, signal } = options;
  checkPrecision(precision);
  const device = await openDevice(options);
  const folder = await locateModel(name, options);
  return createRecogniser(await readModel(folder, name, { device, tagger, signal }), precision);
}

export function checkPrecision(precision: unknown): void {
  if (precision !== undefined && precision !== 8 && precision !== 32) {
    throw new InputError("BAD_SETTING", `precision must be 8 or 32, not ${JSON.stringify(precision)}`);
  }
}
