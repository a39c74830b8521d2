import { cpSync, existsSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { listFiles, ROOT, readManifest } from "../packaging/workspace.js";

const LICENCE = /^(licen[cs]e|notice)/i;
const RUNS = /\.([cm]?js|json|node|wasm)$/;
/** Types, the `cuda` device, and what is loaded only to download or to guess an encoding. */
const UNUSED = /^@types\/|\/types$|tfjs-node-gpu$|^(undici|tar|jschardet)$/;

/** Which files of a package are left out, beside those that no program loads. */
function isLeftOut({ name, main }, file) {
  if (name === "webgpu") return /^dist\/(?!linux-x64\/)/.test(file);
  // All that Node loads of TensorFlow.js is one bundle in each package.
  if (name.startsWith("@tensorflow/")) return file !== main;
  return /(^|\/)(tests?|musl_x64)\//.test(file);
}

function isNeeded(manifest, file) {
  if (file === "package.json" || LICENCE.test(file)) return true;
  if (manifest.name.startsWith("@nomen/"))
    return /^(dist|onnxruntime|peer)\//.test(file) && !/\.(ts|pyc)$/.test(file);
  return RUNS.test(file) && !isLeftOut(manifest, file);
}

/**
 * Copies workspace packages and all that they depend on, with the links between them, to the same places under
 * `target`. Every import there then finds what it does here. `packages` maps a folder to the names of the
 * dependencies that it needs, where that is not all of them.
 */
export function copyPackages(packages, target) {
  const [root, copied] = [realpathSync(ROOT), new Set()];
  const placeOf = (path) => join(target, relative(root, path));

  function copy(folder) {
    if (copied.has(folder)) return;
    copied.add(folder);
    const manifest = readManifest(folder);
    for (const file of listFiles(folder).filter((each) => isNeeded(manifest, each)))
      cpSync(join(folder, file), placeOf(join(folder, file)));

    const { name, dependencies, optionalDependencies, peerDependencies } = manifest;
    const all = Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies });
    // pnpm puts a workspace package's dependencies inside it, and any other's beside it.
    const modules = name.startsWith("@nomen/") ? join(folder, "node_modules") : folder.slice(0, -name.length);
    for (const need of packages[relative(root, folder)] ?? all) {
      const link = join(modules, need);
      if (!existsSync(link) || UNUSED.test(need)) continue;
      const source = realpathSync(link);
      mkdirSync(dirname(placeOf(link)), { recursive: true });
      symlinkSync(relative(dirname(link), source), placeOf(link));
      copy(source);
    }
  }
  for (const folder of Object.keys(packages)) copy(join(root, folder));
}
