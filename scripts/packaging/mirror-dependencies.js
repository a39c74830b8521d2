// Rewrites the root's dependencies from the packages', since an install from a git URL gets the root's alone.
import assert from "node:assert/strict";
import { listPackages, ROOT, readManifest, writeManifest } from "./workspace.js";

const root = readManifest(ROOT);
for (const field of ["dependencies", "optionalDependencies", "peerDependencies"]) {
  const ranges = {};
  for (const { manifest } of listPackages()) {
    for (const [name, range] of Object.entries(manifest[field] ?? {})) {
      if (name.startsWith("@nomen/") || manifest.peerDependenciesMeta?.[name]?.optional) continue;
      ranges[name] ??= range;
      assert(
        ranges[name] === range,
        `${manifest.name} wants ${name}@${range}, but another wants ${ranges[name]}`,
      );
    }
  }
  const names = Object.keys(ranges).sort();
  root[field] = names.length > 0 ? Object.fromEntries(names.map((name) => [name, ranges[name]])) : undefined;
}
writeManifest(ROOT, root);
