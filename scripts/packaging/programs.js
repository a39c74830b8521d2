import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { ROOT, readManifest } from "./workspace.js";

/** Returns what a program printed. Its error holds both streams, because compilers complain on stdout. */
export async function run(program, args, options) {
  try {
    return (await promisify(execFile)(program, args, { maxBuffer: 2 ** 26, ...options })).stdout;
  } catch ({ message, stdout }) {
    throw new Error(`${message}\n${stdout ?? ""}`);
  }
}

export const pnpm = (...args) =>
  run("npx", ["-y", readManifest(ROOT).packageManager, ...args], { cwd: ROOT });

/** Packs the built packages into an empty folder, as a release does, and returns the tarballs. */
export async function pack(folder) {
  await pnpm("--filter", "@nomen/*", "pack", "--pack-destination", folder);
  return readdirSync(folder).map((file) => join(folder, file));
}
