import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { create, extract } from "tar";
import { PLATFORMS, readOnnxRuntimeFiles } from "../../packages/runtime/scripts/onnxruntime-files.js";
import { pnpm } from "./programs.js";
import { listFiles, ROOT, readManifest, writeManifest } from "./workspace.js";

const RUNTIME = "@nomen/runtime";
export const PLATFORM_PREFIX = "@nomen/onnxruntime-";

const tarballOf = (folder, { name, version }) =>
  join(folder, `${name.slice(1).replace("/", "-")}-${version}.tgz`);

/** Packs built packages as they are, so the runtime holds this machine's ONNX Runtime. Gives each its `tarball`. */
export async function pack(packages, folder) {
  const filters = packages.flatMap(({ manifest }) => ["--filter", manifest.name]);
  await pnpm("--recursive", ...filters, "pack", "--pack-destination", folder);
  return packages.map((found) => ({ ...found, tarball: tarballOf(folder, found.manifest) }));
}

export async function unpack(tarball, folder) {
  mkdirSync(folder, { recursive: true });
  await extract({ file: tarball, cwd: folder, strip: 1 });
}

/**
 * Packs built packages as they are released, with ONNX Runtime in an optional package for each platform. Those
 * come first in the result. `repository` is a git URL for the manifests.
 */
export async function packRelease(packages, folder, repository) {
  const placeOf = (source) =>
    repository && { type: "git", url: repository, directory: relative(ROOT, source).replaceAll(sep, "/") };
  const packed = await pack(packages, folder);
  const platforms = [];
  for (const { folder: source, manifest, tarball } of packed) {
    const isRuntime = manifest.name === RUNTIME;
    if (!isRuntime && !repository) continue;
    const shared = { version: manifest.version, engines: manifest.engines, repository: placeOf(source) };
    if (isRuntime) for (const name of PLATFORMS) platforms.push(await packPlatform(name, shared, folder));
    await writeTarball(tarball, async (contents) => {
      await unpack(tarball, contents);
      writeManifest(contents, { ...readManifest(contents), ...shared });
      if (isRuntime) dependOnPlatforms(contents);
    });
  }
  return [...platforms, ...packed];
}

function dependOnPlatforms(contents) {
  const manifest = readManifest(contents);
  rmSync(join(contents, "onnxruntime"), { recursive: true, force: true });
  manifest.files = manifest.files.filter((file) => file !== "onnxruntime");
  manifest.imports["#onnxruntime/*"] = `${PLATFORM_PREFIX}*`;
  manifest.optionalDependencies ??= {};
  for (const name of PLATFORMS) manifest.optionalDependencies[PLATFORM_PREFIX + name] = manifest.version;
  writeManifest(contents, manifest);
}

async function packPlatform(platform, shared, folder) {
  const [os, cpu] = platform.split("-");
  const { NOTICE, ...library } = readOnnxRuntimeFiles(platform);
  const manifest = {
    name: PLATFORM_PREFIX + platform,
    ...shared,
    description: `ONNX Runtime's library for ${platform}, which ${RUNTIME} loads`,
    license: "MIT",
    type: "module",
    files: Object.keys(library),
    os: [os],
    cpu: [cpu],
    libc: os === "linux" ? ["glibc"] : undefined,
  };
  const readme = `# ${manifest.name}\n\n${manifest.description}. It is installed with that package.\n`;
  const tarball = tarballOf(folder, manifest);
  await writeTarball(tarball, (contents) => {
    writeManifest(contents, manifest);
    for (const [name, content] of Object.entries({ ...library, LICENSE: NOTICE, "README.md": readme }))
      writeFileSync(join(contents, name), content);
  });
  return { manifest, tarball };
}

/** `fill` writes the package into an empty folder. The same files give the same tarball. */
async function writeTarball(file, fill) {
  const contents = mkdtempSync(`${file}-`);
  await fill(contents);
  const options = { file, cwd: contents, prefix: "package", gzip: true, portable: true, noMtime: true };
  create({ ...options, sync: true }, listFiles(contents).sort());
  rmSync(contents, { recursive: true });
}
