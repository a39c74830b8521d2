import type { Command } from "commander";
import type { Context } from "../context.js";

export function addAdapt(_program: Command, _context: Context): void {}
