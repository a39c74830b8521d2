import { homedir } from "node:os";

/**
 * The path in an environment variable, or undefined if it is empty. Dockerfiles, `.env` files and service managers
 * leave `~` and `$NAME` as they are, so those are expanded here, as Python's tools do.
 */
export function pathVariable(name: string): string | undefined {
  const reference = process.platform === "win32" ? /\$\{\w+\}|\$\w+|%\w+%/g : /\$\{\w+\}|\$\w+/g;
  const path = process.env[name]
    ?.replace(/^~(?=$|[/\\])/, () => homedir())
    .replace(reference, (whole) => process.env[whole.replace(/\W/g, "")] ?? whole);
  return path || undefined;
}
