// Checks that `npm install` of this repository's last commit, by its git URL, gives a working `nomen`.
// Usage, on Linux or macOS: node scripts/packaging/check-git-install.js
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { run } from "./programs.js";
import { tryCommand } from "./try-command.js";
import { ROOT } from "./workspace.js";

const folder = mkdtempSync(join(tmpdir(), "nomen-git-install-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

const commit = (await run("git", ["rev-parse", "HEAD"], { cwd: ROOT })).trim();
const url = `git+${pathToFileURL(resolve(ROOT))}#${commit}`;
await run("npm", ["install", url], { cwd: folder });
await tryCommand(folder);
console.log(`npm install ${url} gave a nomen that trains, predicts, links and reports`);
