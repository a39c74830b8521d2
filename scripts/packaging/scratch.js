import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const scratch = mkdtempSync(join(tmpdir(), "nomen-packaging-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

/** An empty folder outside the checkout, which goes when the process ends. */
export function makeFolder(name) {
  mkdirSync(join(scratch, name), { recursive: true });
  return join(scratch, name);
}
