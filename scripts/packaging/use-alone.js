import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { run } from "./programs.js";
import { listFiles, ROOT, readManifest } from "./workspace.js";

const LIGHT = ["core", "datasets", "documents", "keys", "metrics", "tokenization"].map(
  (name) => `@nomen/${name}`,
);
const NATIVE_FILE = /\.(node|wasm|so|dll|dylib)$/;
const TENSOR_LIBRARY = /tensorflow|onnx|gpu/;
// The tensor libraries' declarations do not compile, so those who reach them need `skipLibCheck`. All others must.
const IN_TENSOR_LIBRARY = /^node_modules\/(@tensorflow|@webgpu|@types\/offscreencanvas)\//;

const TSCONFIG = {
  compilerOptions: {
    target: "ES2023",
    lib: ["ES2023"],
    module: "NodeNext",
    types: ["node"],
    typeRoots: [dirname(realpathSync(join(ROOT, "node_modules/@types/node")))],
    strict: true,
    skipLibCheck: false,
    skipDefaultLibCheck: true,
    preserveSymlinks: true,
  },
  files: ["main.ts"],
};

/**
 * Makes a TypeScript project that has one installed package and what that depends on, and nothing else. Then
 * compiles it and runs it. `tree` is what `npm query` says of the install. Returns what is wrong.
 */
export async function useAlone(name, tree, project) {
  const needed = new Set([tree.find(({ location }) => location === `node_modules/${name}`)]);
  for (const { to, peerDependenciesMeta: peers } of needed) {
    // An optional peer is there only because another package needs it.
    for (const node of tree)
      if (to.includes(node.location) && !peers?.[node.name]?.optional) needed.add(node);
  }

  // A nested dependency comes with the folder that holds it.
  for (const { location, path } of needed) {
    if (location.includes("/node_modules/")) continue;
    mkdirSync(dirname(join(project, location)), { recursive: true });
    symlinkSync(path, join(project, location), "junction");
  }
  const entries = Object.keys(readManifest(join(project, "node_modules", name)).exports);
  const source = entries.map((entry, i) => `export * as entry${i} from "${name}${entry.slice(1)}";\n`);
  writeFileSync(join(project, "main.ts"), source.join(""));
  writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module" }));
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify(TSCONFIG));

  const problems = await compile(project);
  await run(process.execPath, ["--preserve-symlinks", "main.js"], { cwd: project }).catch(({ message }) =>
    problems.push(`it cannot be imported alone: ${message}`),
  );
  if (LIGHT.includes(name)) {
    const heavy = [...needed].filter(
      (node) => TENSOR_LIBRARY.test(node.name) || listFiles(node.path).some((file) => NATIVE_FILE.test(file)),
    );
    problems.push(...heavy.map((node) => `it brings ${node.name}, a native or tensor library`));
  }
  return problems;
}

async function compile(project) {
  try {
    await run(join(ROOT, "node_modules/.bin/tsc"), ["--pretty", "false"], { cwd: project });
    return [];
  } catch (failure) {
    const errors = (failure.stdout ?? "").split("\n").filter((line) => /error TS\d+/.test(line));
    if (errors.length === 0) throw failure;
    return errors.filter((line) => !IN_TENSOR_LIBRARY.test(line));
  }
}
