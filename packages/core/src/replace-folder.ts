import { existsSync, realpathSync, renameSync } from "node:fs";
import { chmod, mkdir, mkdtemp, readdir, rename, rm, rmdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import { describeCause, InputError, NomenError } from "./errors.js";

/** Follows a link, so that the folder is replaced and the link stays. */
function realPath(folder: string): string {
  return existsSync(folder) ? realpathSync(folder) : resolve(folder);
}

/** A work folder beside `target`, and so on its disk, where a rename is atomic. */
function makeWorkFolder(target: string, parent = dirname(target)): Promise<string> {
  return mkdtemp(join(parent, `.${basename(target)}-`));
}

/** Fails now, leaving nothing behind, if `replaceFolder` is bound to fail later. */
export async function checkReplaceable(folder: string): Promise<void> {
  const refuse = (reason: string, cause?: unknown): InputError =>
    new InputError("UNWRITABLE", `cannot be written: ${reason}`, { file: folder, cause });
  const target = realPath(folder);
  let parent = dirname(target);
  while (!existsSync(parent)) parent = dirname(parent);

  if (existsSync(target)) {
    const [own, around] = [await stat(target), await stat(parent)];
    if (!own.isDirectory()) throw refuse("it is a file, not a folder");
    if (own.dev !== around.dev) throw refuse("it is a mount point; name a folder inside it");
    if (`${process.cwd()}${sep}`.startsWith(join(target, sep))) {
      throw refuse("it is, or holds, the working folder; name a folder inside it");
    }
  }
  try {
    await rmdir(await makeWorkFolder(target, parent));
  } catch (cause) {
    throw refuse(describeCause(cause), cause);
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
    await mkdir(dirname(target), { recursive: true });
    work = await makeWorkFolder(target);
    const [fresh, old] = [join(work, "new"), join(work, "old")];
    await mkdir(fresh);
    await fill(fresh);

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
    if (cause instanceof NomenError) throw cause;
    const kept = holdsOld ? `; its former contents are in ${join(work!, "old")}` : "";
    throw new NomenError("UNWRITABLE", `${folder}: cannot be written: ${describeCause(cause)}${kept}`, {
      cause,
    });
  } finally {
    if (work && !holdsOld) await rm(work, { recursive: true, force: true });
  }
}
