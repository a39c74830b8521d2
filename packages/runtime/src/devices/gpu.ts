import type { Device } from "../device.js";

export type GpuStatus =
  | {
      works: true;
      description: string;
      /** Why `auto` passes it over. */
      drawback?: string;
    }
  | { works: false; problem: string; remedy: string };

/** One way to reach a GPU. Nothing of its packages is loaded before `open`. */
export interface Gpu {
  name: string;
  /** A glance that costs no time. False only where it surely cannot work. */
  mayBePresent(): boolean;
  /** Tries it in a child process, for at most `timeout` milliseconds (0 for no limit). */
  probe(timeout: number): Promise<GpuStatus>;
  /** `onFailure` is called if the device later becomes unusable. */
  open(onFailure: () => void): Promise<Device>;
}
