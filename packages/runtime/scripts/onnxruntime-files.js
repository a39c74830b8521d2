// As a dependency, onnxruntime-node would bring every platform's binaries, and run a script that downloads CUDA
// libraries and fails the whole install where it cannot. So we take one library for each platform out of it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Each is named by Node's `process.platform` and `process.arch`. */
export const PLATFORMS = ["darwin-arm64", "linux-arm64", "linux-x64", "win32-arm64", "win32-x64"];

// Windows knows a loaded library by its file's name, and Linux by the soname inside it. Under its usual names,
// ours would be handed to any onnxruntime-node in the process, such as transformers.js's, in place of its own.
const FILES = {
  darwin: ["libonnxruntime.1.dylib", "nomen-onnxruntime.dylib"],
  linux: ["libonnxruntime.so.1", "nomen-onnxruntime.so"],
  win32: ["onnxruntime.dll", "nomen-onnxruntime.dll"],
};
/** They are equally long, so nothing else in the file moves. */
const [USUAL_SONAME, OUR_SONAME] = ["libonnxruntime.so.1\0", "libnomenonnxrt.so.1\0"];

const source = dirname(createRequire(import.meta.url).resolve("onnxruntime-node/package.json"));

/** What one platform needs: the contents of its files, by name. */
export function readOnnxRuntimeFiles(platform) {
  const [os, cpu] = platform.split("-");
  const [usualName, ourName] = FILES[os];
  const library = readFileSync(join(source, "bin/napi-v6", os, cpu, usualName));
  if (os === "linux") {
    const place = library.indexOf(USUAL_SONAME);
    assert(place >= 0 && place === library.lastIndexOf(USUAL_SONAME), "the soname must occur exactly once");
    library.write(OUR_SONAME, place);
  }
  return { [ourName]: library, NOTICE: Buffer.from(writeNotice()) };
}

/** Its licence is MIT like ours, but its package leaves out the text. */
function writeNotice() {
  const { version } = JSON.parse(readFileSync(join(source, "package.json"), "utf8"));
  const licence = readFileSync(new URL("../../../LICENSE", import.meta.url), "utf8");
  return `This library is from onnxruntime-node ${version}, with only its name changed. The notices of the software that it
holds are at https://github.com/microsoft/onnxruntime/blob/v${version}/ThirdPartyNotices.txt

${licence.replace(/^Copyright .*/m, "Copyright (c) Microsoft Corporation")}`;
}
