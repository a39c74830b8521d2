// TensorFlow.js ships the gradients of its operations only as modules for bundlers, which Node cannot load.
// The bundle works on the same engine as the package itself, since every copy finds that in a global.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build } from "esbuild";

const entry = createRequire(import.meta.url).resolve("@tensorflow/tfjs-core/dist/register_all_gradients.js");
await build({
  entryPoints: [entry],
  outfile: "dist/gradients.cjs",
  bundle: true,
  format: "cjs",
  platform: "node",
  legalComments: "eof",
  banner: { js: "// Bundled from @tensorflow/tfjs-core. Its licence is in gradients.NOTICE." },
});

// TensorFlow.js leaves out the text of the Apache licence. Its dependency `long` has the same one.
writeFileSync("dist/gradients.NOTICE", readFileSync(createRequire(entry).resolve("long/LICENSE")));
