import { InputError } from "@nomen/core";

export function checkOneStdin(files: readonly (string | undefined)[]): void {
  if (files.filter((file) => file === "-").length > 1) {
    throw new InputError("BAD_USAGE", 'stdin ("-") can stand for one file only');
  }
}
