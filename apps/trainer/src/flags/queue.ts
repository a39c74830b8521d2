import { Option } from "commander";

export const QUEUE_HELP = `
A queue is redis://host:port, or rediss:// for TLS. Its password may be in the URL or in NOMEN_QUEUE_PASSWORD.`;

/** For a command that hands its work to workers, each of which has a device and threads of its own. */
export function queueOption(description: string): Option {
  return new Option("--queue <url>", description).conflicts(["device", "threads"]);
}
