import { readFileSync } from "node:fs";
import { parseSync, Visitor } from "oxc-parser";

interface Import {
  specifier: string;
  isTypeOnly: boolean;
}

/** What a source file imports or requires, and its strings, among which are the packages that it loads by name. */
export function scanSource(file: string, text = readFileSync(file, "utf8")) {
  const imports: Import[] = [];
  const strings: string[] = [];
  const add = (source, kind?: string) => {
    if (source?.type === "Literal") imports.push({ specifier: source.value, isTypeOnly: kind === "type" });
  };
  const { program, errors } = parseSync(file, text);
  if (errors.length > 0) throw new Error(`${file}: ${errors[0].message}`);
  new Visitor({
    ImportDeclaration: (node) => add(node.source, node.importKind),
    ExportAllDeclaration: (node) => add(node.source, node.exportKind),
    ExportNamedDeclaration: (node) => add(node.source, node.exportKind),
    ImportExpression: (node) => add(node.source),
    TSImportType: (node) => add(node.source, "type"),
    CallExpression: ({ callee, arguments: [source] }) => {
      if (callee.name === "require" || callee.callee?.name === "createRequire") add(source);
    },
    Literal: ({ value }) => typeof value === "string" && strings.push(value),
  }).visit(program);
  return { imports, strings };
}
