// The release workflow runs this to publish, and a maintainer runs it with --new. See docs/releasing.md.
import { Command } from "commander";
import { packRelease } from "./pack.js";
import { pnpm } from "./programs.js";
import { publishNewPackages, publishVersions } from "./registry.js";
import { makeFolder } from "./scratch.js";
import { listPackages, withDependencies } from "./workspace.js";

const command = new Command()
  .argument("<repository>", "its place on GitHub, as owner/name")
  .option("--new", "publish only the packages that npm does not know, and trust the workflow with them")
  .parse();
const [repository] = command.args;
if (!/^[\w.-]+\/[\w.-]+$/.test(repository)) command.error(`error: expected owner/name, not ${repository}`);

const packages = withDependencies(listPackages().map(({ manifest }) => manifest.name));
if (packages.some(({ manifest }) => manifest.version === "0.0.0"))
  command.error("error: a package has no version yet; merge the pull request that gives it one");

await pnpm("run", "build");
// npm needs the repository to prove where a package was built, and to resolve the links of its README.
const packed = await packRelease(
  packages,
  makeFolder("tarballs"),
  `git+https://github.com/${repository}.git`,
);
if (command.opts().new) {
  await publishNewPackages(packed, repository);
} else {
  await publishVersions(packed);
  // The workflow reads the new tags from this output.
  console.log(await pnpm("exec", "changeset", "tag"));
}
