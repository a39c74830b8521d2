import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** Call it at the top of a test file. It gives unused paths, in a folder that goes when the file is done. */
export function scratch() {
  const root = mkdtempSync(join(tmpdir(), "nomen-test-"));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  let count = 0;
  return (name = "model") => join(root, `${count++}-${name}`);
}

/** Every file under a folder, in a form that compares byte for byte. */
export function contentsOf(folder) {
  return Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [name, readFileSync(join(folder, name), "latin1")]),
  );
}
