import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { run } from "./programs.js";
import { makeFolder } from "./scratch.js";
import { ROOT, writeManifest } from "./workspace.js";

/** Installs a repository's last commit in a project, by the command that the docs give. */
export async function installFromGit(repository, project, flags, env) {
  const docs = readFileSync(join(ROOT, "docs/installing.md"), "utf8");
  const [, command] = /^npm (install.*) git\+file:/m.exec(docs);
  const commit = await run("git", ["rev-parse", "HEAD"], { cwd: repository });
  const url = `git+${pathToFileURL(resolve(repository))}#${commit}`;
  writeManifest(project, { private: true });
  await run("npm", [...command.split(" "), ...flags, url], { cwd: project, env });
}

/**
 * Installing our own repository takes minutes. This tiny one needs the same of npm: to fetch from git, and to run
 * the `prepare` script whose output is the package.
 */
export async function tryTinyGitInstall(env) {
  const version = await run("npm", ["--version"], { env });
  const [repository, project] = ["repository", "project"].map((name) => makeFolder(`git-${version}/${name}`));
  writeManifest(repository, { name: "tiny", files: ["built"], scripts: { prepare: "node prepare.cjs" } });
  writeFileSync(join(repository, "prepare.cjs"), 'require("node:fs").writeFileSync("built", "by prepare");');
  const git = (...args) => run("git", args, { cwd: repository });
  await git("init");
  await git("add", ".");
  await git(
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.org",
    "commit",
    "--no-gpg-sign",
    "-m",
    "Start",
  );

  await installFromGit(repository, project, ["--no-audit"], env);
  assert.equal(readFileSync(join(project, "node_modules/tiny/built"), "utf8"), "by prepare");
  console.log(`npm ${version}: the documented command installs from git, and runs prepare`);
}
