import { homedir, hostname, tmpdir, userInfo } from "node:os";

/** A slash that starts a word, with all that follows it in that word. */
const PATH = /(?:file:\/\/|~|\.{1,2}|(?<![\w/]))\/[^\s'"`,:;()[\]<>]+/g;
/** A missing library's name is what explains most failures. */
const LIBRARY = /\/(lib[\w+-]+\.so[.\d]*|dawn\.node)$/;

function ownNames() {
  const names = [hostname(), hostname().split(".")[0], process.env.USER, process.env.LOGNAME];
  try {
    return [...names, userInfo().username];
  } catch {
    // A container's user may have no name.
    return names;
  }
}

function anyOf(texts) {
  const longestFirst = texts.sort((a, b) => b.length - a.length);
  return longestFirst.map((text) => text.replace(/[^\w\s]/g, "\\$&")).join("|");
}

/**
 * Gives a function that takes paths, the user's name and the host's name out of another program's message.
 * `folders` are known to be paths, even if they have blanks in them.
 */
export function createScrubber(folders, names = ownNames()) {
  const known = [...folders, homedir(), tmpdir(), process.cwd()].map((folder) => folder.replace(/\/$/, ""));
  const spellings = known.filter(Boolean).flatMap((folder) => [folder, encodeURI(folder)]);
  const folder = new RegExp(anyOf(spellings), "g");
  const name = new RegExp(`(?<![a-z\\d])(?:${anyOf(names.filter(Boolean))})(?![a-z\\d])`, "gi");
  return (text) =>
    text
      .replace(folder, "/folder")
      .replace(PATH, (path) => LIBRARY.exec(path)?.[1] ?? "<path>")
      .replace(name, "<name>");
}
