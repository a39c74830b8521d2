import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { run } from "./programs.js";
import { readManifest, writeManifest } from "./workspace.js";

/** Inside the project, so that its lockfile works on another machine and in a container. */
const VENDOR = "vendor/nomen";
const OUR_TARBALL = /^nomen-.*-[0-9a-f]{8}\.tgz$/;

/** The field of `package.json` in which a project names each of its dependencies. */
export function readDependencyFields(project) {
  const manifest = existsSync(join(project, "package.json")) ? readManifest(project) : {};
  return new Map(
    ["dependencies", "devDependencies", "optionalDependencies"].flatMap((field) =>
      Object.keys(manifest[field] ?? {}).map((name) => [name, field]),
    ),
  );
}

/** Makes a project depend on packed packages, and installs them. `flags` are npm's, and `options` are execa's. */
export async function installTarballs(packed, project, flags, options) {
  mkdirSync(join(project, VENDOR), { recursive: true });
  if (!existsSync(join(project, "package.json"))) writeManifest(project, { private: true });
  const fields = readDependencyFields(project);
  const files = [];
  const settings = packed.map(({ manifest: { name, os }, tarball }) => {
    // A clone changes while its version does not, and npm goes by the name of the file.
    const hash = createHash("sha256").update(readFileSync(tarball)).digest("hex").slice(0, 8);
    const file = `${basename(tarball, ".tgz")}-${hash}.tgz`;
    copyFileSync(tarball, join(project, VENDOR, file));
    files.push(file);
    // npm passes over another platform's package only if it is optional.
    const field = os ? "optionalDependencies" : (fields.get(name) ?? "dependencies");
    return `${field}.${name}=file:${VENDOR}/${file}`;
  });

  const npm = (...args) => run("npm", args, { cwd: project, ...options });
  await npm("pkg", "set", ...settings);
  await npm("install", ...flags);
  for (const file of readdirSync(join(project, VENDOR)))
    if (OUR_TARBALL.test(file) && !files.includes(file)) rmSync(join(project, VENDOR, file));
}
