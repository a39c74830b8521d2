// Makes the script that an exported folder holds: our word splitting and decoding, with no imports.
import { copyFileSync } from "node:fs";
import { build } from "esbuild";

await build({
  entryPoints: ["dist/export/entities.js"],
  outfile: "dist/standalone/entities.mjs",
  bundle: true,
  format: "esm",
  platform: "node",
  banner: { js: "// Written by `nomen export`: Nomen's entities from transformers.js. MIT licence." },
});
copyFileSync("dist/export/entities.d.ts", "dist/standalone/entities.d.mts");
