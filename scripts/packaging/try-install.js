import assert from "node:assert/strict";
import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { run } from "./programs.js";
import { tryCommand } from "./try-command.js";

/** What `node_modules` may hold on Linux, in MB. */
const LIMITS = { full: 400, cpuOnly: 250 };

export const CPU_ONLY_FLAG = "--omit=peer";

/** Checks what npm has installed in a folder, and tries its `nomen`. `what` names the install in the output. */
export async function tryInstall(what, folder, { cpuOnly, env }) {
  const modules = join(folder, "node_modules");
  const paths = readdirSync(modules, { recursive: true });
  assert.equal(paths.filter((path) => /onnxruntime\.(so|dll|dylib)$/.test(path)).length, 1);
  // Its script would pass wherever the network is open.
  assert(!existsSync(join(modules, "onnxruntime-node")), "onnxruntime-node was installed");
  assert.equal(existsSync(join(modules, "webgpu")), !cpuOnly, "only a CPU-only install lacks webgpu");

  const files = paths.map((path) => lstatSync(join(modules, path))).filter((entry) => entry.isFile());
  const megabytes = Math.round(files.reduce((sum, { size }) => sum + size, 0) / 1e6);
  const limit = cpuOnly ? LIMITS.cpuOnly : LIMITS.full;
  assert(process.platform !== "linux" || megabytes < limit, `it takes ${megabytes} MB, not under ${limit}`);

  await tryCommand(folder, env);
  const [node, npm] = await Promise.all(["node", "npm"].map((name) => run(name, ["--version"], { env })));
  const install = `${what}${cpuOnly ? " for the CPU only" : ""}, Node ${node}, npm ${npm}`;
  console.log(`${install}: ${megabytes} MB; nomen trains, predicts, links, reports and serves`);
}
