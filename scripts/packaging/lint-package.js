import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { checkPackage, Package } from "@arethetypeswrong/core";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { listFiles, readManifest } from "./workspace.js";

// The packages are ESM alone. These are what the profile `esm-only` of attw's command leaves out.
const COMMONJS_RESOLUTIONS = ["node10", "node16-cjs"];
const FILE_BESIDE_CODE = /new URL\("(\.[^"]*)", import\.meta\.url\)/g;

/** What is wrong with an unpacked package, by publint, by attw, and in the files that it should hold. */
export async function lintPackage(folder) {
  const manifest = readManifest(folder);
  const files = listFiles(folder);
  const { messages } = await publint({ pkgDir: folder, pack: false, level: "warning" });
  return [
    ...messages.map((message) => `publint: ${formatMessage(message, manifest)}`),
    ...(manifest.exports ? await findWrongTypes(folder, files, manifest) : []),
    ...["description", "license", "engines", "files"]
      .filter((field) => !manifest[field])
      .map((field) => `package.json has no "${field}"`),
    ...["README.md", "LICENSE", ...findFilesBesideCode(folder, files)]
      .filter((file) => !existsSync(join(folder, file)))
      .map((file) => `${file} is not packed`),
    ...files.filter((file) => /\.test\./.test(file)).map((file) => `the test ${file} is packed`),
  ];
}

async function findWrongTypes(folder, files, { name, version }) {
  const sources = files
    .filter((file) => /\.([cm]?[jt]s|json)$/.test(file))
    .map((file) => [`/node_modules/${name}/${file}`, readFileSync(join(folder, file), "utf8")]);
  const { types, problems } = await checkPackage(new Package(Object.fromEntries(sources), name, version));
  if (!types) return ["attw: it has no types"];
  return problems
    .filter(({ resolutionKind }) => !COMMONJS_RESOLUTIONS.includes(resolutionKind))
    .map(({ trace, ...problem }) => `attw: ${JSON.stringify(problem)}`);
}

/** Workers, pages and stylesheets, which no import leads to. */
function findFilesBesideCode(folder, files) {
  return files
    .filter((file) => file.endsWith(".js"))
    .flatMap((file) =>
      [...readFileSync(join(folder, file), "utf8").matchAll(FILE_BESIDE_CODE)].map(([, path]) =>
        join(dirname(file), path),
      ),
    );
}
