import type { Command } from "commander";
import type { Context } from "../context.js";

export function addEurlex(program: Command, _context: Context): void {
  program.command("eurlex").description("read EU law, link its citations, and build a corpus from it");
}
