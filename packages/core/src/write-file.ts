import writeAtomically from "write-file-atomic";

/** The file is replaced whole or not at all, and is on the disk when this resolves. */
export function writeFileAtomic(file: string, content: string | Buffer): Promise<void> {
  return writeAtomically(file, content);
}

export function writeJsonFile(file: string, value: unknown): Promise<void> {
  return writeFileAtomic(file, `${JSON.stringify(value, undefined, 2)}\n`);
}
