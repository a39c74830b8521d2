// The root's `prepare` script. To install from a git URL, npm runs it in a clone and then packs the root alone.
// So this builds the packages and unpacks them into `standalone`, where the root's `bin` points. They find what
// they need from others among the root's own dependencies.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { listPackages, ROOT } from "./workspace.js";

// Either pnpm is running this, or npm is running it for the second time.
if (existsSync(join(ROOT, "node_modules/.pnpm"))) process.exit();

const { pnpm } = await import("./programs.js");
await pnpm("install", "--frozen-lockfile", "--config.confirm-modules-purge=false");
await pnpm("run", "build");

// These import what pnpm has only now installed.
const [{ pack, unpack }, { makeFolder }] = await Promise.all([import("./pack.js"), import("./scratch.js")]);
const standalone = join(ROOT, "standalone");
rmSync(standalone, { recursive: true, force: true });
for (const { manifest, tarball } of await pack(listPackages(), makeFolder("tarballs")))
  await unpack(tarball, join(standalone, "node_modules", manifest.name));
