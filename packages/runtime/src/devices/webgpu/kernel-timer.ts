import { currentProfile } from "./profile.js";

/** Times the launches of one submission after another, while there is a profile. */
export class KernelTimer {
  readonly #device: GPUDevice;
  readonly #mostLaunches: number;
  #querySet: GPUQuerySet | undefined;
  #kernels: string[] = [];

  constructor(device: GPUDevice, mostLaunches: number) {
    this.#device = device;
    this.#mostLaunches = mostLaunches;
  }

  /** The pass that this launch must have to itself, if it is to be timed. */
  passFor(kernel: string): GPUComputePassDescriptor | undefined {
    if (!currentProfile() || !this.#device.features.has("timestamp-query")) return undefined;
    this.#querySet ??= this.#device.createQuerySet({ type: "timestamp", count: 2 * this.#mostLaunches });
    const next = 2 * this.#kernels.push(kernel);
    const places = { beginningOfPassWriteIndex: next - 2, endOfPassWriteIndex: next - 1 };
    return { timestampWrites: { querySet: this.#querySet, ...places } };
  }

  /** Adds the fetching of the times to `encoder`, which `submit` then sends. */
  submitWithTimes(encoder: GPUCommandEncoder, submit: () => void): void {
    const [kernels, profile] = [this.#kernels, currentProfile()];
    this.#kernels = [];
    if (kernels.length === 0 || !profile) {
      submit();
      return;
    }
    const size = 16 * kernels.length;
    const { QUERY_RESOLVE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    const resolved = this.#device.createBuffer({ size, usage: QUERY_RESOLVE | COPY_SRC });
    const staging = this.#device.createBuffer({ size, usage: COPY_DST | MAP_READ });
    encoder.resolveQuerySet(this.#querySet!, 0, 2 * kernels.length, resolved, 0);
    encoder.copyBufferToBuffer(resolved, 0, staging, 0, size);
    submit();
    const readTimes = (): [string, number][] => {
      const stamps = new BigInt64Array(staging.getMappedRange());
      // A GPU may reset its clock between two stamps.
      return kernels.map((kernel, i) => [
        kernel,
        Math.max(0, Number(stamps[2 * i + 1]! - stamps[2 * i]!)) / 1e9,
      ]);
    };
    profile.push(
      staging
        .mapAsync(GPUMapMode.READ)
        .then(readTimes)
        // The work's own reads report a lost device.
        .catch(() => [])
        .finally(() => {
          resolved.destroy();
          staging.destroy();
        }),
    );
  }
}
