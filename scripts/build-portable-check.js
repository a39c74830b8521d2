// Builds the portable check: one archive, with Node inside, that tests and times Nomen on any x86-64 Linux
// machine with a GPU. See docs/reference/devices.md.
// Usage, after a build, on Debian or Ubuntu: node scripts/build-portable-check.js [ARCHIVE]
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { replaceFile } from "../packages/io/dist/index.js";
import { assemble } from "./portable-check/assemble.js";

const MOST_BYTES = 45e6;
const NAME = "nomen-check";

const archive = process.argv[2] ?? `out/${NAME}.tar.xz`;
const work = mkdtempSync(join(tmpdir(), `${NAME}-`));
try {
  await assemble(join(work, NAME));
  mkdirSync(dirname(archive), { recursive: true });
  await replaceFile(archive, async (file) => {
    // Without these, the archive would hold the name of whoever built it.
    const anonymous = ["--owner=0", "--group=0", "--numeric-owner"];
    execFileSync("tar", ["-cf", file, "-I", "xz --x86 --lzma2=preset=4", ...anonymous, "-C", work, NAME]);
    const { size } = statSync(file);
    if (size >= MOST_BYTES)
      throw new Error(`the archive has ${size} bytes, and must have under ${MOST_BYTES}`);
  });
  console.log(`${archive} has ${(statSync(archive).size / 1e6).toFixed(1)} MB.`);
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
} finally {
  rmSync(work, { recursive: true, force: true });
}
