// Takes the place of a program in a shell example: `node stand-in.js RULES PROGRAM ARGS…`. It runs `nomen`, unless
// the command matches the pattern RULES, and then only checks it.
import assert from "node:assert";
import { existsSync, readFileSync } from "node:fs";
import { main } from "../../apps/trainer/dist/main.js";
import { createProgram } from "../../apps/trainer/dist/program.js";

const [rules, program, ...args] = process.argv.slice(2);
const line = [program, ...args].join(" ");
const inRepository = (path) => new URL(`../../${path}`, import.meta.url);

async function checkFlags() {
  const nomen = await createProgram(args, {});
  for (const command of nomen.commands.flatMap((group) => [group, ...group.commands]))
    if (command.commands.length === 0) command.action(() => {});
  await nomen.parseAsync(args, { from: "user" });
}

if (!new RegExp(rules).test(line)) {
  assert(program === "nomen", `no rule of not-run.ts covers: ${line}`);
  // The examples' own port may be taken.
  await main(["label", "serve"].includes(args[0]) ? [...args, "--port", "0"] : args);
} else if (program === "nomen") {
  await checkFlags();
} else if (program === "node" || program === "python") {
  assert(existsSync(inRepository(args[0])), `there is no script ${args[0]}`);
} else if (program === "pnpm" || program === "npx") {
  const { scripts } = JSON.parse(readFileSync(inRepository("package.json"), "utf8"));
  const name = args.find((arg) => !/^-|^pnpm@/.test(arg));
  assert(name === "pack" || Object.hasOwn(scripts, name), `the workspace has no script ${name}`);
}
