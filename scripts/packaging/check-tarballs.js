// Checks the built packages as users get them: packed, and installed by npm outside the checkout.
// Usage, on Linux or macOS: node scripts/packaging/check-tarballs.js
import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lintPackage } from "./lint-package.js";
import { pack, run } from "./programs.js";
import { tryCommand } from "./try-command.js";
import { useAlone } from "./use-alone.js";
import { listPackages } from "./workspace.js";

const NODE_VERSIONS = ["20", "24"];

const scratch = mkdtempSync(join(tmpdir(), "nomen-tarballs-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

function makeFolder(name) {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

/** An environment whose PATH has this version of Node, npm and a shell, and so no compiler. */
async function makeBareEnvironment(version) {
  const bin = makeFolder(`bin-${version}`);
  const node = process.versions.node.startsWith(`${version}.`)
    ? process.execPath
    : await run("npx", ["-y", `node@${version}`, "-p", "process.execPath"], { cwd: bin });
  symlinkSync(node.trim(), join(bin, "node"));
  // The script of `webgpu` calls xattr on macOS.
  for (const program of ["npm", "sh", ...(process.platform === "darwin" ? ["xattr"] : [])])
    symlinkSync((await run("which", [program])).trim(), join(bin, program));
  const env = { ...process.env, PATH: bin };
  assert.match(await run("node", ["--version"], { env }), new RegExp(`^v${version}\\.`));
  return env;
}

async function installAndTry(tarballs, version, env) {
  const folder = makeFolder(`node-${version}`);
  await run("npm", ["install", ...tarballs], { cwd: folder, env });
  // Its script would pass wherever the network is open.
  assert(!existsSync(join(folder, "node_modules/onnxruntime-node")), "onnxruntime-node was installed");
  await tryCommand(folder, env);
  console.log(`Node ${version}: npm install gave a nomen that trains, predicts, links and reports`);
  return folder;
}

const [tarballs, ...environments] = await Promise.all([
  pack(makeFolder("tarballs")),
  ...NODE_VERSIONS.map(makeBareEnvironment),
]);
const [installed] = await Promise.all(
  NODE_VERSIONS.map((version, i) => installAndTry(tarballs, version, environments[i])),
);

const tree = JSON.parse(await run("npm", ["query", "*"], { cwd: installed }));
for (const { manifest } of listPackages()) {
  const { name, exports } = manifest;
  const problems = await Promise.all([
    exports ? useAlone(name, tree, join(scratch, "alone", name)) : [],
    lintPackage(join(installed, "node_modules", name)),
  ]).then((lists) => lists.flat());
  if (problems.length === 0)
    console.log(`${name}: ${exports ? "publint, attw and use alone" : "publint"} passed`);
  for (const problem of problems) {
    console.error(`${name}: ${problem}`);
    process.exitCode = 1;
  }
}
