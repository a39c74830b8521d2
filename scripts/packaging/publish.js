// Run by the release workflow: publishes each package whose version is not on npm yet.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { pnpm } from "./programs.js";
import { listPackages, ROOT } from "./workspace.js";

const { GITHUB_SERVER_URL, GITHUB_REPOSITORY } = process.env;
assert(GITHUB_SERVER_URL && GITHUB_REPOSITORY, "only the release workflow publishes: see docs/releasing.md");

// npm needs the repository to prove where a package was built, and to resolve the links of its README.
const url = `git+${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}.git`;
for (const { folder, manifest } of listPackages()) {
  const repository = { type: "git", url, directory: relative(ROOT, folder) };
  writeFileSync(
    join(folder, "package.json"),
    `${JSON.stringify({ ...manifest, repository }, undefined, 2)}\n`,
  );
}

await pnpm("run", "build");
// The workflow reads the new tags from this output.
console.log(await pnpm("exec", "changeset", "publish"));
