import { InputError } from "./errors.js";

/** Refuses a file that a later release stored. */
export function checkFormatVersion(file: string, version: number, newest: number): void {
  if (version > newest) {
    const message = `has format version ${version}, but this release reads up to ${newest}; upgrade Nomen`;
    throw new InputError("NEWER_FORMAT", message, { file });
  }
}
