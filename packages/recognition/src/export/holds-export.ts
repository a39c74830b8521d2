import { join } from "node:path";
import { readJsonFile } from "@nomen/core/internal";
import { CONFIG_FILE } from "@nomen/encoders/internal";
import { EXPORT_FORMAT } from "./export-format.js";

export async function holdsExport(folder: string): Promise<boolean> {
  const config = await readJsonFile(join(folder, CONFIG_FILE)).catch(() => undefined);
  return Object(config).nomen?.format === EXPORT_FORMAT;
}
