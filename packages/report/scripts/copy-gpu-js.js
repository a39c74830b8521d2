// As a dependency, gpu.js would bring in `gl`, whose install script downloads a binary or compiles one. Its
// self-contained build needs nothing, so that goes into this package, with the licences of what it holds.
import { copyFileSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const target = new URL("../dist/gpu-js/", import.meta.url);
const manifest = createRequire(import.meta.url).resolve("gpu.js/package.json");
const folderOf = (name) => dirname(createRequire(manifest).resolve(`${name}/package.json`));

mkdirSync(target, { recursive: true });
copyFileSync(join(dirname(manifest), "dist", "gpu-browser.min.js"), new URL("gpu.min.js", target));
// pnpm adds our own licence only to a package in which no file is named like one.
for (const name of ["gpu.js", "acorn", "gpu-mock.js"])
  copyFileSync(join(folderOf(name), "LICENSE"), new URL(`${name}.NOTICE`, target));
