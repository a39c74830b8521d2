export interface GpuKernelTime {
  kernel: string;
  calls: number;
  /** By the GPU's own clock. */
  seconds: number;
}

export interface GpuProfile {
  seconds: number;
  /** The longest first. It is empty if the adapter has no clock. */
  kernels: GpuKernelTime[];
}

type Timing = [kernel: string, seconds: number];

let recording: Promise<Timing[]>[] | undefined;

/**
 * Where the `webgpu` device's time goes while `work` runs, which should end by reading its result. Each launch
 * then gets a pass of its own, so `work` is slower than usual.
 */
export async function profileWebGpu(work: () => unknown): Promise<GpuProfile> {
  const submissions: Promise<Timing[]>[] = [];
  const start = performance.now();
  recording = submissions;
  try {
    await work();
  } finally {
    recording = undefined;
  }
  const seconds = (performance.now() - start) / 1000;
  const times = new Map<string, GpuKernelTime>();
  for (const [kernel, taken] of (await Promise.all(submissions)).flat()) {
    const time = times.get(kernel) ?? { kernel, calls: 0, seconds: 0 };
    time.calls++;
    time.seconds += taken;
    times.set(kernel, time);
  }
  return { seconds, kernels: [...times.values()].sort((a, b) => b.seconds - a.seconds) };
}

/** Where the times of each submission go, while there is a profile. */
export function currentProfile(): Promise<Timing[]>[] | undefined {
  return recording;
}
