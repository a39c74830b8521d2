import { createRequire } from "node:module";
import type Koffi from "koffi";

/**
 * Sets an environment variable where native libraries read it. Assigning to `process.env` would not: in a
 * worker thread that is only a copy, and on Windows the C library keeps a copy of its own.
 */
export function setNativeVariable(name: string, value: string): void {
  const koffi: typeof Koffi = createRequire(import.meta.url)("koffi");
  if (process.platform === "win32") koffi.load("ucrtbase.dll").func("int _putenv_s(str, str)")(name, value);
  else koffi.load(null).func("int setenv(str, str, int)")(name, value, 1);
}
