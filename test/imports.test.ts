import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, posix, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { listFiles, listPackages, ROOT, readManifest } from "../scripts/packaging/workspace.js";
import { scanSource } from "./scan-source.js";

const LAYERS = [
  ...readFileSync(join(ROOT, "docs/architecture.md"), "utf8").matchAll(/^\| \[`([\w-]+)`\]\(\.\.\//gm),
].map(([, name]) => `@nomen/${name}`);
const TENSOR_LIBRARY = /^(@tensorflow\/|onnx)/;

/** A package that the table lacks comes just before the command, so no library may import it. */
const layerOf = (name) => (LAYERS.includes(name) ? LAYERS.indexOf(name) : LAYERS.length - 1.5);
const isOurs = (name) => name.startsWith("@nomen/");
const packageOf = (specifier) => /^(@[^/]+\/)?[^/]*/.exec(specifier)[0];
const isPackage = (specifier) => !/^[.#]/.test(specifier) && !isBuiltin(specifier);

function findCircles(imported) {
  const [circles, seen] = [[], new Set()];
  const visit = (file, path) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(" → "));
    if (seen.has(file)) return;
    seen.add(file);
    for (const next of imported.get(file) ?? []) visit(next, [...path, file]);
  };
  for (const file of imported.keys()) visit(file, []);
  return circles;
}

const root = readManifest(ROOT);
const packages = listPackages();

test("the table of layers is found, and names only packages that exist", () => {
  expect([LAYERS[0], LAYERS.at(-1)]).toEqual(["@nomen/core", "@nomen/trainer"]);
  expect(packages.map(({ manifest }) => manifest.name)).toEqual(expect.arrayContaining(LAYERS));
});

test("a circle of imports is found, and two ways to one file are none", () => {
  expect(findCircles(new Map(Object.entries({ a: ["b", "c"], b: ["c"], c: [] })))).toEqual([]);
  expect(findCircles(new Map(Object.entries({ a: ["b"], b: ["c"], c: ["b"] })))).toEqual(["b → c → b"]);
});

test("every way to import is seen, and a comment is not", () => {
  const source = `import a from "a"; import type { B } from "b"; export * from "c"; export { d } from "d";
    await import("e"); type F = import("f").F; require("g"); createRequire(url)("h"); // import "i";`;
  const { imports } = scanSource("source.ts", source);
  expect(imports.map(({ specifier }) => specifier).join("")).toBe("abcdefgh");
  expect(imports.filter(({ isTypeOnly }) => isTypeOnly).map(({ specifier }) => specifier)).toEqual([
    "b",
    "f",
  ]);
});

describe.each(packages.map((found) => [found.manifest.name, found]))("%s", (name, { folder, manifest }) => {
  const sources = listFiles(folder)
    .filter((file) => /\.([cm]?[jt]s|tsx)$/.test(file) && !/^dist\/|\/(fixtures|stored)\//.test(file))
    .map((file) => ({ file, ...scanSource(join(folder, file)) }));
  const shipped = sources.filter(({ file }) => /^(src|bin)\//.test(file) && !/\.test\./.test(file));
  const needs = Object.keys({
    ...manifest.dependencies,
    ...manifest.optionalDependencies,
    ...manifest.peerDependencies,
  });
  const tools = Object.keys(manifest.devDependencies ?? {});

  const findImports = (files, isWrong) =>
    files.flatMap(({ file, imports }) =>
      imports.filter((found) => isWrong(found, file)).map(({ specifier }) => `${file}: ${specifier}`),
    );
  const namedIn = (files) => files.flatMap(({ strings }) => strings.map(packageOf));

  test("depends only on the layers above it", () => {
    expect(needs.filter((need) => isOurs(need) && layerOf(need) >= layerOf(name))).toEqual([]);
    if (layerOf(name) < layerOf("@nomen/runtime"))
      expect(needs.filter((need) => TENSOR_LIBRARY.test(need))).toEqual([]);

    const leavesFolder = ({ specifier }, file) =>
      specifier.startsWith(".") && relative(folder, join(folder, dirname(file), specifier)).startsWith("..");
    expect(findImports(shipped, leavesFolder)).toEqual([]);
  });

  test("has no files that import each other in a circle", () => {
    const stem = (file) => file.replace(/\.\w+$/, "");
    const imported = new Map(
      shipped.map(({ file, imports }) => [
        stem(file),
        imports
          .filter(({ specifier }) => specifier.startsWith("."))
          .map(({ specifier }) => stem(posix.join(posix.dirname(file), specifier))),
      ]),
    );
    expect(findCircles(imported)).toEqual([]);
  });

  test("declares what it imports", () => {
    const isNotAmong = (names, specifier) => isPackage(specifier) && !names.includes(packageOf(specifier));
    expect(
      findImports(shipped, ({ specifier, isTypeOnly }) =>
        isNotAmong(isTypeOnly ? [...needs, ...tools.filter((tool) => !isOurs(tool))] : needs, specifier),
      ),
    ).toEqual([]);

    // Tests also have the root's tools, and the source of every package.
    const atHand = [...needs, ...tools, ...Object.keys(root.devDependencies)];
    expect(
      findImports(sources, ({ specifier }) => !isOurs(specifier) && isNotAmong(atHand, specifier)),
    ).toEqual([]);
  });

  test("declares nothing that it does not use", () => {
    expect(needs.filter((need) => !namedIn(shipped).includes(need))).toEqual([]);

    const scriptWords = Object.values(manifest.scripts).join(" ").split(" ");
    const isRun = (tool) =>
      Object.keys(readManifest(join(folder, "node_modules", tool)).bin ?? {}).some((program) =>
        scriptWords.includes(program),
      );
    const isNamed = (tool) => namedIn(sources).includes(tool.replace("@types/", ""));
    expect(tools.filter((tool) => !isNamed(tool) && !isRun(tool))).toEqual([]);
  });
});

// An install from a git URL gets the root alone, with our packages inside it.
const MIRRORED = ["dependencies", "optionalDependencies", "peerDependencies"];
test.each(MIRRORED)("the root repeats the packages' %s (pnpm mirror-dependencies)", (field) => {
  const wanted = packages
    .flatMap(({ manifest }) =>
      Object.entries(manifest[field] ?? {}).filter(
        ([name]) => !manifest.peerDependenciesMeta?.[name]?.optional,
      ),
    )
    .filter(([name]) => !isOurs(name));
  const list = (entries) => [...new Set(entries.map(([name, range]) => `${name}@${range}`))].sort();
  expect(list(Object.entries(root[field] ?? {}))).toEqual(list(wanted));
});
