// Checks the built packages as users get them: packed, and installed by npm outside the checkout.
// Usage, on Linux or macOS: node scripts/packaging/check-tarballs.js
import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { tryTinyGitInstall } from "./git-install.js";
import { installTarballs } from "./install-tarballs.js";
import { lintPackage } from "./lint-package.js";
import { PLATFORM_PREFIX, packRelease } from "./pack.js";
import { run } from "./programs.js";
import { makeFolder } from "./scratch.js";
import { CPU_ONLY_FLAG, tryInstall } from "./try-install.js";
import { useAlone } from "./use-alone.js";
import { listPackages } from "./workspace.js";

const OLDEST = { node: "20", npm: "10" };
const BETWEEN = { node: "20", npm: "11" };
const NEWEST = { node: "24", npm: "12" };

// The package `node` only fetches this one, in an install script that fails under `npx --allow-scripts`.
const PLATFORM = `${process.platform}-${process.arch}`;
const NODE_PACKAGE = PLATFORM === "darwin-arm64" ? `node-bin-${PLATFORM}` : `node-${PLATFORM}`;

/** Where a program of this major version is. npx fetches it, unless it is the one on the path. */
async function findProgram(name, version, cwd) {
  const isOnPath = new RegExp(`^v?${version}\\.`).test(await run(name, ["--version"]));
  if (isOnPath) return run("which", [name]);
  const holder = name === "node" ? NODE_PACKAGE : name;
  return run("npx", ["-y", "--package", `${holder}@${version}`, "which", name], { cwd });
}

/** An environment whose PATH has these versions of Node and npm and a shell, and so no compiler. */
async function makeBareEnvironment(versions) {
  const bin = makeFolder(`bin-${versions.npm}`);
  const env = { PATH: bin };
  for (const [name, version] of Object.entries(versions)) {
    symlinkSync(await findProgram(name, version, bin), join(bin, name));
    assert.match(await run(name, ["--version"], { env }), new RegExp(`^v?${version}\\.`));
  }
  // The script of `webgpu` calls xattr on macOS.
  for (const name of ["sh", ...(process.platform === "darwin" ? ["xattr"] : [])])
    symlinkSync(await run("which", [name]), join(bin, name));
  return env;
}

async function installAndTry(packed, env, cpuOnly) {
  const folder = makeFolder(cpuOnly ? "cpu-only" : "full");
  await installTarballs(packed, folder, ["--no-audit", ...(cpuOnly ? [CPU_ONLY_FLAG] : [])], { env });
  await tryInstall("tarballs", folder, { cpuOnly, env });
  return folder;
}

async function checkEachNpm() {
  const environments = [];
  for (const versions of [OLDEST, BETWEEN, NEWEST]) {
    const env = await makeBareEnvironment(versions);
    environments.push(env);
    // Git needs the system's other programs.
    await tryTinyGitInstall({ PATH: `${env.PATH}:${process.env.PATH}` });
  }
  return environments;
}

const [packed, [oldest, , newest]] = await Promise.all([
  packRelease(listPackages(), makeFolder("tarballs")),
  checkEachNpm(),
]);
const [installed] = await Promise.all([
  installAndTry(packed, oldest, false),
  installAndTry(packed, newest, true),
]);

const tree = JSON.parse(await run("npm", ["query", "*"], { cwd: installed }));
const thisPlatform = { name: PLATFORM_PREFIX + PLATFORM };
for (const { name, exports } of [thisPlatform, ...listPackages().map(({ manifest }) => manifest)]) {
  const problems = await Promise.all([
    exports ? useAlone(name, tree, makeFolder(join("alone", name))) : [],
    lintPackage(join(installed, "node_modules", name)),
  ]).then((lists) => lists.flat());
  if (problems.length === 0)
    console.log(`${name}: ${exports ? "publint, attw and use alone" : "publint"} passed`);
  for (const problem of problems) {
    console.error(`${name}: ${problem}`);
    process.exitCode = 1;
  }
}
