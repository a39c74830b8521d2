// The root's `prepare` script. To install from a git URL, npm runs it in a clone and then packs the root alone.
// So this builds the packages and unpacks them into `standalone`, where the root's `bin` points. They find what
// they need from others among the root's own dependencies.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { pack, pnpm, run } from "./programs.js";
import { ROOT, readManifest } from "./workspace.js";

// Either pnpm is running this, or npm is running it for the second time.
if (existsSync(join(ROOT, "node_modules/.pnpm"))) process.exit();

await pnpm("install", "--frozen-lockfile", "--config.confirm-modules-purge=false");
await pnpm("run", "build");

const standalone = join(ROOT, "standalone");
rmSync(standalone, { recursive: true, force: true });
mkdirSync(standalone);
const scratch = mkdtempSync(join(standalone, "tarballs-"));
for (const tarball of await pack(scratch)) {
  await run("tar", ["-xzf", tarball], { cwd: scratch });
  const target = join(standalone, "node_modules", readManifest(join(scratch, "package")).name);
  mkdirSync(dirname(target), { recursive: true });
  renameSync(join(scratch, "package"), target);
}
rmSync(scratch, { recursive: true });

// This copy is for one machine, and npm would take minutes to compress the binaries of all the others.
const binaries = join(standalone, "node_modules/@nomen/runtime/onnxruntime/bin/napi-v6");
for (const platform of readdirSync(binaries)) {
  for (const arch of readdirSync(join(binaries, platform))) {
    if (platform !== process.platform || arch !== process.arch)
      rmSync(join(binaries, platform, arch), { recursive: true });
  }
}
