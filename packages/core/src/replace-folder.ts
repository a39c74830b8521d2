import { constants, existsSync, lstatSync, realpathSync, renameSync } from "node:fs";
import { access, chmod, mkdir, mkdtemp, readdir, rename, rm, rmdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import { describeCause, InputError, NomenError } from "./errors.js";

/** Follows a link, so that the folder is replaced and the link stays. */
function realPath(folder: string): string {
  return existsSync(folder) ? realpathSync(folder) : resolve(folder);
}

/** Unlike `existsSync`, true of a link that leads nowhere. */
function isTaken(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** A work folder in the nearest folder above `target`, and so on its disk, where a rename is atomic. */
function makeWorkFolder(target: string): Promise<string> {
  let parent = dirname(target);
  while (!isTaken(parent)) parent = dirname(parent);
  return mkdtemp(join(parent, `.${basename(target)}-`));
}

/** Fails now, leaving nothing behind, if `replaceFolder` is bound to fail later. */
export async function checkReplaceable(folder: string): Promise<void> {
  try {
    const target = realPath(folder);
    if (existsSync(target)) {
      const [own, around] = [await stat(target), await stat(dirname(target))];
      if (!own.isDirectory()) throw new Error("it is a file, not a folder");
      if (own.dev !== around.dev) throw new Error("it is a mount point; name a folder inside it");
      if (`${process.cwd()}${sep}`.startsWith(join(target, sep))) {
        throw new Error("it is, or holds, the working folder; name a folder inside it");
      }
      await access(target, constants.R_OK | constants.W_OK | constants.X_OK);
    } else if (isTaken(target)) {
      throw new Error("it is a link that leads nowhere");
    }
    await rmdir(await makeWorkFolder(target));
  } catch (cause) {
    throw new InputError("UNWRITABLE", `cannot be written: ${describeCause(cause)}`, { file: folder, cause });
  }
}

/**
 * Lets `fill` write a new folder, then swaps it in, so that a failure leaves the old one whole. What else
 * the old one held is carried over.
 */
export async function replaceFolder(folder: string, fill: (staging: string) => Promise<void>): Promise<void> {
  const target = realPath(folder);
  let work: string | undefined;
  let holdsOld = false;
  try {
    work = await makeWorkFolder(target);
    const [fresh, old] = [join(work, "new"), join(work, "old")];
    await mkdir(fresh);
    await fill(fresh);

    await mkdir(dirname(target), { recursive: true });
    if (existsSync(target)) {
      await chmod(fresh, (await stat(target)).mode);
      // Synchronous, so that no signal handler runs between the two renames.
      renameSync(target, old);
      holdsOld = true;
    }
    renameSync(fresh, target);
    for (const name of holdsOld ? await readdir(old) : []) {
      if (existsSync(join(target, name))) continue;
      await rename(join(old, name), join(target, name));
    }
    holdsOld = false;
  } catch (cause) {
    // Only the disk's failures are reworded: a cancellation or a bug in `fill` passes as it is.
    if (!(cause instanceof Error && "syscall" in cause)) throw cause;
    const kept = holdsOld ? `; its former contents are in ${join(work!, "old")}` : "";
    throw new NomenError("UNWRITABLE", `${folder}: cannot be written: ${describeCause(cause)}${kept}`, {
      cause,
    });
  } finally {
    if (work && !holdsOld) await rm(work, { recursive: true, force: true });
  }
}
