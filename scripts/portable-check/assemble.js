import { execFileSync } from "node:child_process";
import { cpSync, existsSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { build } from "esbuild";
import { ROOT } from "../packaging/workspace.js";
import { copyPackages } from "./copy-packages.js";

const PACKAGES = {
  "packages/recognition": undefined,
  "packages/experiments": [
    "@nomen/core",
    "@nomen/encoders",
    "@nomen/io",
    "@nomen/runtime",
    "@nomen/tokenization",
  ],
};

/** Debian's packages of the Vulkan loader, and of what NVIDIA's Vulkan driver loads even with no display. */
export const LOADERS = [
  "libvulkan1",
  "libegl1",
  "libglvnd0",
  "libxext6",
  "libx11-6",
  "libxcb1",
  "libxau6",
  "libxdmcp6",
  "libbsd0",
  "libmd0",
];

const CONTRACT = "packages/runtime/test/contract/list-checks";
const SCRIPTS = "scripts/portable-check";
const BUILD_SCRIPTS = ["assemble.js", "copy-packages.js", "nomen-check"];

const output = (program, ...args) =>
  execFileSync(program, args, { cwd: ROOT, encoding: "utf8", stdio: "pipe" }).trim();

/** The Node that runs this script, without its symbols. Its makers' builds need only the C and C++ libraries. */
function copyNode(target) {
  if (
    Object.entries(process.config.variables).some(([name, value]) => name.startsWith("node_shared") && value)
  )
    throw new Error("this Node needs shared libraries of its own; run the script with one from nodejs.org");
  const prefix = resolve(process.execPath, "../..");
  const licence = ["LICENSE", "share/doc/nodejs/LICENSE"].map((file) => join(prefix, file)).find(existsSync);
  if (!licence) throw new Error("this Node lacks its licence file; run the script with one from nodejs.org");
  output("strip", "-o", join(target, "node"), process.execPath);
  cpSync(licence, join(target, "licences/node"));
}

function copyLoaders(target) {
  let files;
  try {
    files = output("dpkg", "--listfiles", ...LOADERS.map((name) => `${name}:amd64`)).split("\n");
  } catch {
    throw new Error(`it needs x86-64 Debian or Ubuntu, after apt-get install binutils ${LOADERS.join(" ")}`);
  }
  for (const file of files.filter((each) => /\.so\.\d+$/.test(each)))
    cpSync(file, join(target, "lib", basename(file)), { dereference: true });
  for (const name of LOADERS)
    cpSync(`/usr/share/doc/${name}/copyright`, join(target, "licences", name), { dereference: true });
}

/** The tests import the runtime's source. In the archive they take its build, as the other parts do. */
async function bundleContract(target) {
  const toBuild = ({ path }) => ({ path: path.replace("../../src/", "../../dist/"), external: true });
  await build({
    absWorkingDir: ROOT,
    entryPoints: [`${CONTRACT}.ts`],
    outfile: join(target, `${CONTRACT}.js`),
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    plugins: [
      { name: "build", setup: ({ onResolve }) => onResolve({ filter: /^\.\.\/\.\.\/src\// }, toBuild) },
    ],
  });
}

/** Fills an empty folder with all that the portable check needs. */
export async function assemble(target) {
  copyLoaders(target);
  copyNode(target);
  copyPackages(PACKAGES, target);
  output("strip", join(target, "packages/runtime/node_modules/webgpu/dist/linux-x64/dawn.node"));
  await bundleContract(target);
  cpSync(join(ROOT, SCRIPTS), join(target, SCRIPTS), {
    recursive: true,
    filter: (file) => !BUILD_SCRIPTS.includes(basename(file)),
  });
  cpSync(join(ROOT, SCRIPTS, "nomen-check"), join(target, "nomen-check"));
  cpSync(join(ROOT, "LICENSE"), join(target, "LICENSE"));
  writeFileSync(join(target, "package.json"), JSON.stringify({ private: true, type: "module" }));
  const commit = output("git", "describe", "--always", "--dirty", "--exclude=*");
  writeFileSync(join(target, "build.json"), JSON.stringify({ commit, node: process.version }));
}
