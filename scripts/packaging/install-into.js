// Installs built packages from this clone in another project. See docs/installing.md.
import { statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { Command } from "commander";
import { installTarballs, readDependencyFields } from "./install-tarballs.js";
import { packRelease } from "./pack.js";
import { makeFolder } from "./scratch.js";
import { listPackages, ROOT, withDependencies } from "./workspace.js";

const command = new Command("pnpm install-into")
  .argument("<project>", "the project's folder, which is made if it is new")
  .argument("[packages...]", "such as linking or @nomen/linking (default: all, with the nomen command)")
  .option("--omit <type>", "as for npm install: peer leaves out the webgpu device")
  .parse();
const [folder, ...given] = command.args;
const { omit } = command.opts();

// pnpm runs a script in the root, and says where the user was.
const project = resolve(process.env.INIT_CWD ?? "", folder);
if (join(project, sep).startsWith(ROOT))
  command.error(`error: ${project} is in the clone; name a folder outside it`);
if (statSync(project, { throwIfNoEntry: false })?.isFile())
  command.error(`error: ${project} is a file, not a folder`);

const known = listPackages().map(({ manifest }) => manifest.name);
const names = given.map((name) => (name.startsWith("@") ? name : `@nomen/${name}`));
const unknown = names.find((name) => !known.includes(name));
if (unknown) command.error(`error: there is no package ${unknown}; choose from ${known.join(", ")}`);

// pnpm hands its own settings to a script in these variables, where they would overrule the project's `.npmrc`.
for (const name of Object.keys(process.env)) if (name.startsWith("npm_config_")) delete process.env[name];

try {
  // What the project already has is renewed too, since the packages must all come from one commit.
  const packages = withDependencies([
    ...(names.length > 0 ? names : known),
    ...readDependencyFields(project).keys(),
  ]);
  console.log(`Packing ${packages.map(({ manifest }) => manifest.name).join(", ")}`);
  const packed = await packRelease(packages, makeFolder("tarballs"));
  await installTarballs(packed, project, omit ? [`--omit=${omit}`] : [], { stdio: "inherit" });
} catch (error) {
  command.error(`error: cannot install into ${project}: ${error.message}`);
}
