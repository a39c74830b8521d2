// Puts two small parts of large packages into `dist/bundled`, each with its licences.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

const BUNDLES = {
  // TensorFlow.js ships these only as modules for bundlers, which Node cannot load. Every copy of it finds the one
  // engine in a global. It leaves out the text of the Apache licence, which its dependency `long` has too.
  gradients: { entry: "@tensorflow/tfjs-core/dist/register_all_gradients.js", licensors: ["long"] },
  // As a dependency, this would install 22 MB of protobufjs's command-line tools.
  "onnx-proto": { entry: "onnx-proto", licensors: ["onnx-proto", "protobufjs"] },
};

for (const [name, { entry, licensors }] of Object.entries(BUNDLES)) {
  const file = createRequire(import.meta.url).resolve(entry);
  await build({
    entryPoints: [file],
    outfile: `dist/bundled/${name}.cjs`,
    bundle: true,
    format: "cjs",
    platform: "node",
    banner: { js: `// Bundled from ${entry}, under the terms in ${name}.NOTICE.` },
  });
  const licences = licensors.map((from) =>
    readFileSync(createRequire(file).resolve(`${from}/LICENSE`), "utf8"),
  );
  writeFileSync(`dist/bundled/${name}.NOTICE`, licences.join("\n"));
}
