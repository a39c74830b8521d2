// Installs Nomen outside the checkout as docs/installing.md says, with the npm on the path, and tries it.
// Usage: node scripts/packaging/check-install.js tarballs|git [--cpu-only]
import { Argument, Command } from "commander";
import { installFromGit } from "./git-install.js";
import { pnpm } from "./programs.js";
import { makeFolder } from "./scratch.js";
import { CPU_ONLY_FLAG, tryInstall } from "./try-install.js";
import { ROOT } from "./workspace.js";

const command = new Command()
  .addArgument(new Argument("<source>", "git takes the last commit").choices(["tarballs", "git"]))
  .option("--cpu-only", "leave out the webgpu device")
  .parse();
const [source] = command.args;
const { cpuOnly = false } = command.opts();

const project = makeFolder("my project");
const flags = cpuOnly ? [CPU_ONLY_FLAG] : [];
if (source === "git") await installFromGit(ROOT, project, flags);
else await pnpm("install-into", project, ...flags);
await tryInstall(source, project, { cpuOnly });
