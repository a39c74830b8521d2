import { execa } from "execa";
import { ROOT, readManifest } from "./workspace.js";

/** Returns what a program printed. Unlike `execFile`, this starts `npm` and `npx` on Windows, where they are batch files. */
export const run = async (program, args, options) => (await execa(program, args, options)).stdout;

export const pnpm = (...args) =>
  run("npx", ["-y", readManifest(ROOT).packageManager, ...args], { cwd: ROOT });
