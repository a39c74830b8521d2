// Publishes the built runtime and what it needs to a mock registry, as docs/releasing.md says, and installs it from there.
// Usage, with npm 11.15 or later: node scripts/packaging/check-publish.js
import assert from "node:assert/strict";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MAINTAINER_TOKEN, startMockRegistry } from "./mock-registry.js";
import { packRelease } from "./pack.js";
import { run } from "./programs.js";
import { publishNewPackages, publishVersions } from "./registry.js";
import { makeFolder } from "./scratch.js";
import { CPU_ONLY_FLAG } from "./try-install.js";
import { withDependencies, writeManifest } from "./workspace.js";

const REPOSITORY = "example/nomen";
const REPOSITORY_URL = `git+https://github.com/${REPOSITORY}.git`;

const registry = await startMockRegistry();

/** Runs npm with no settings but these, so that neither a real login nor a real registry can be used. */
function actAs(name, login, env) {
  const home = makeFolder(name);
  const settings = [`registry=${registry.url}/`, "update-notifier=false", login];
  writeFileSync(join(home, ".npmrc"), settings.join("\n"));
  const own = { PATH: process.env.PATH, HOME: home, npm_config_globalconfig: join(home, "none") };
  return { cwd: home, stdio: "pipe", extendEnv: false, env: { ...own, ...env } };
}
const maintainer = actAs(
  "maintainer",
  `${registry.url.replace("http:", "")}/:_authToken=${MAINTAINER_TOKEN}`,
);
const workflow = actAs("workflow", "", {
  GITHUB_ACTIONS: "true",
  ACTIONS_ID_TOKEN_REQUEST_URL: `${registry.url}/id-token`,
  ACTIONS_ID_TOKEN_REQUEST_TOKEN: "request",
});

const packed = await packRelease(
  withDependencies(["@nomen/runtime"]),
  makeFolder("tarballs"),
  REPOSITORY_URL,
);
const names = packed.map(({ manifest }) => manifest.name);
const assertUploaded = (expected, by) =>
  assert.deepEqual(
    registry.uploads.splice(0),
    expected.map((name) => ({ name, by })),
  );

await assert.rejects(publishVersions(packed, workflow), /nothing was published, because npm does not know/);
assertUploaded([]);

await publishNewPackages(packed, REPOSITORY, maintainer);
assertUploaded(names, "maintainer");
for (const name of names) {
  const [{ claims }] = registry.trusted.get(name);
  assert.deepEqual(claims, { repository: REPOSITORY, workflow_ref: { file: "release.yml" } });
  assert.equal(Object.values(registry.packages.get(name).versions)[0].repository.url, REPOSITORY_URL);
}
console.log("A maintainer publishes new packages, and has npm trust the workflow with them");

// As after a release that was cut short: the last two are at an earlier version.
const behind = names.slice(-2);
for (const name of behind) {
  const version = "0.0.0-earlier";
  registry.packages.set(name, {
    name,
    "dist-tags": { latest: version },
    versions: { [version]: { name, version } },
  });
}
await publishVersions(packed, workflow);
assertUploaded(behind, "workflow");
console.log("The workflow publishes the missing versions, with no stored token");

const project = makeFolder("project");
writeManifest(project, { private: true });
const flags = [`--@nomen:registry=${registry.url}/`, CPU_ONLY_FLAG, "--no-audit"];
await run("npm", ["install", ...flags, "@nomen/runtime"], { cwd: project });
assert.deepEqual(
  readdirSync(join(project, "node_modules/@nomen")).filter((name) => name.startsWith("onnxruntime")),
  [`onnxruntime-${process.platform}-${process.arch}`],
);
const open = 'import("@nomen/runtime").then(({ openDevice }) => openDevice({ device: "cpu", threads: 1 }))';
await run(process.execPath, ["-e", open], { cwd: project });
console.log("npm installs the runtime with this platform's ONNX Runtime alone, and its cpu device opens");

rmSync(join(project, `node_modules/@nomen/onnxruntime-${process.platform}-${process.arch}`), {
  recursive: true,
});
await assert.rejects(
  run(process.execPath, ["-e", open], { cwd: project }),
  /is not installed; install Nomen/,
);
await registry.close();
