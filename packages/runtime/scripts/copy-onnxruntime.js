// Puts this machine's ONNX Runtime where `#onnxruntime/*` finds it. Rewriting a loaded library would crash a
// program that is running from this clone, so turbo does not cache this task, and a right copy is left alone.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { PLATFORMS, readOnnxRuntimeFiles } from "./onnxruntime-files.js";

const platform = `${process.platform}-${process.arch}`;
const root = new URL("../onnxruntime/", import.meta.url);
const at = (name) => new URL(`${platform}/${name}`, root);

const files = PLATFORMS.includes(platform) ? Object.entries(readOnnxRuntimeFiles(platform)) : [];
if (!files.every(([name, content]) => existsSync(at(name)) && readFileSync(at(name)).equals(content))) {
  rmSync(root, { recursive: true, force: true });
  mkdirSync(at(""), { recursive: true });
  for (const [name, content] of files) writeFileSync(at(name), content);
}
