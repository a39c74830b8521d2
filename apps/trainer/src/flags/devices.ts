import type { Command } from "commander";

export function addDevices(program: Command): void {
  program
    .command("devices")
    .description("say which devices work on this machine, and how to get the others")
    .option("--json", "print the list as JSON")
    .action(async (flags) => (await import("../commands/devices.js")).devices(flags));
}
