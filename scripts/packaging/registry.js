import { setTimeout } from "node:timers/promises";
import { run } from "./programs.js";

/** The file whose runs npm is told to trust. */
const WORKFLOW = "release.yml";
/** What npm asks for between two calls of `npm trust`. */
const TRUST_PAUSE_MS = 2000;

/** Gives each packed package the `versions` that the registry has. A name that is new there has none. */
async function lookUp(packed, options) {
  const found = [];
  for (const each of packed) {
    const args = ["view", each.manifest.name, "versions", "--json"];
    const answer = await run("npm", args, options).catch((error) => {
      if (/\bE404\b/.test(error.stderr)) return "[]";
      throw error;
    });
    // One version comes as a string, and npm 12 puts any answer in a further array.
    found.push({ ...each, versions: [JSON.parse(answer)].flat(2) });
  }
  return found;
}

const publish = (tarball, options) =>
  run("npm", ["publish", tarball, "--access", "public"], { stdio: "inherit", ...options });

/**
 * Publishes, in order, the versions that the registry lacks. In the release workflow, npm trades the run's identity
 * for a short-lived token by itself. `options` are execa's.
 */
export async function publishVersions(packed, options) {
  const found = await lookUp(packed, options);
  const newNames = found.filter(({ versions }) => versions.length === 0).map(({ manifest }) => manifest.name);
  if (newNames.length > 0) {
    const remedy = "publish new packages by hand, as docs/releasing.md says, and run the workflow again";
    throw new Error(`nothing was published, because npm does not know ${newNames.join(", ")}; ${remedy}`);
  }
  for (const { manifest, tarball, versions } of found)
    if (!versions.includes(manifest.version)) await publish(tarball, options);
}

/** npm can trust a workflow only with a package that exists, so a maintainer who is logged in publishes it first. */
export async function publishNewPackages(packed, repository, options) {
  for (const { manifest, tarball, versions } of await lookUp(packed, options)) {
    if (versions.length > 0) continue;
    await publish(tarball, options);
    const publisher = ["--repository", repository, "--file", WORKFLOW, "--allow-publish", "--yes"];
    await run("npm", ["trust", "github", manifest.name, ...publisher], { stdio: "inherit", ...options });
    await setTimeout(TRUST_PAUSE_MS);
  }
}
