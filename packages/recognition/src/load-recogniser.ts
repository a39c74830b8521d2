import type { DownloadProgress } from "@nomen/core";
import { locateModel } from "@nomen/encoders/internal";
import { type DeviceOptions, openDevice } from "@nomen/runtime";
import { readModel } from "./model-folder.js";
import { createRecogniser, type Recogniser } from "./recogniser.js";

export interface LoadOptions extends DeviceOptions {
  onProgress?: (progress: DownloadProgress) => void;
  signal?: AbortSignal;
}

/** Opens a saved model, or any BERT-family token classifier from a folder or the hub. */
export async function loadRecogniser(name: string, options: LoadOptions = {}): Promise<Recogniser> {
  const device = await openDevice(options);
  const folder = await locateModel(name, options);
  return createRecogniser(await readModel(folder, name, { device, signal: options.signal }));
}
