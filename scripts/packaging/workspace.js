import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const readManifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

export const writeManifest = (folder, manifest) =>
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, undefined, 2)}\n`);

/** Every package that is published, with its manifest. */
export function listPackages() {
  return ["packages", "apps"]
    .flatMap((group) => readdirSync(join(ROOT, group)).map((name) => join(ROOT, group, name)))
    .filter((folder) => existsSync(join(folder, "package.json")))
    .map((folder) => ({ folder, manifest: readManifest(folder) }))
    .filter(({ manifest }) => !manifest.private);
}

/** The named packages and those of ours that they need, each after its dependencies. */
export function withDependencies(names) {
  const packages = new Map(listPackages().map((found) => [found.manifest.name, found]));
  const needed = new Set();
  const visit = (name) => {
    const found = packages.get(name);
    if (!found || needed.has(found)) return;
    const { dependencies, optionalDependencies } = found.manifest;
    for (const dependency of Object.keys({ ...dependencies, ...optionalDependencies })) visit(dependency);
    needed.add(found);
  };
  for (const name of names) visit(name);
  return [...needed];
}

/** The files under a folder, relative to it and with forward slashes, without its dependencies. */
export function listFiles(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (!entry.isDirectory()) return entry.name;
    if (entry.name === "node_modules") return [];
    return listFiles(join(folder, entry.name)).map((file) => `${entry.name}/${file}`);
  });
}
