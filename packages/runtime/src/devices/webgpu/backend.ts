import { WebGPUBackend } from "@tensorflow/tfjs-backend-webgpu";
import * as tf from "@tensorflow/tfjs-core";
import { ArgumentBuffer } from "./argument-buffer.js";
import { BufferPool } from "./buffer-pool.js";
import { FaultWatch } from "./fault-watch.js";
import { isHalves } from "./halves.js";
import type { Arguments, Kernel, Signature } from "./kernel.js";
import { KernelTimer } from "./kernel-timer.js";

type Values = tf.backend_util.BackendValues;

/** What we use of the stock back end's private state. Its version is pinned for this reason. */
interface Internals {
  commandEncoder: GPUCommandEncoder;
  computePassEncoder: GPUComputePassEncoder | null;
  /** Tensors that unsubmitted commands use, whose buffers are not released before the next submission. */
  commandQueueOwnedIds: WeakSet<object>;
  dispatchCountInPass: number;
}

export interface LaunchNotes {
  /** Its name in a profile, if not the kernel's. */
  label?: string | undefined;
  /** Of a product. */
  multiplications?: number;
}

// A submission is large enough to cost little, and small enough that the GPU works while the next is recorded.
// The second bound keeps it short on a weak GPU, whose driver would take a long one for a hang.
const LAUNCHES_PER_SUBMISSION = 256;
const MULTIPLICATIONS_PER_SUBMISSION = 2 ** 36;
const MOST_GROUPS_ACROSS = 65_535;

/** TensorFlow.js's WebGPU back end, with bounded memory, checked reads, and a way to launch our own kernels. */
export class GpuBackend extends WebGPUBackend {
  readonly #pool: BufferPool;
  readonly #faults: FaultWatch;
  readonly #arguments: ArgumentBuffer;
  readonly #timer: KernelTimer;
  #unsubmitted = { launches: 0, multiplications: 0 };
  readonly #pipelines = new Map<object, { pipeline: GPUComputePipeline; layout: GPUBindGroupLayout }>();
  readonly #internals = this as unknown as Internals;
  readonly #tensorUsage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;

  constructor(device: GPUDevice, info: GPUAdapterInfo, onFailure: () => void) {
    super(device, info);
    this.#pool = new BufferPool(device);
    this.#faults = new FaultWatch(device, onFailure);
    this.#arguments = new ArgumentBuffer(this.#pool, this.queue);
    this.#timer = new KernelTimer(device, LAUNCHES_PER_SUBMISSION);
    Object.assign(this, { bufferManager: this.#pool });
  }

  /** A tensor whose values a kernel is about to write. */
  empty<R extends tf.Rank = tf.Rank.R2>(shape: readonly number[]): tf.Tensor<R> {
    return tf
      .engine()
      .makeTensorFromTensorInfo(this.makeTensorInfo([...shape], "float32"), this) as tf.Tensor<R>;
  }

  /** Zeros or `values`, on the GPU at once, and outside any scope. Free it with `disposeData`. */
  lasting(shape: readonly number[], values?: Float32Array | Int32Array): tf.TensorInfo {
    const buffer = this.#pool.createLasting(4 * tf.util.sizeFromShape([...shape]), this.#tensorUsage);
    if (values) this.#upload(buffer, values);
    const info = this.makeTensorInfo([...shape], values instanceof Int32Array ? "int32" : "float32");
    this.tensorMap.get(info.dataId).resource = buffer;
    return info;
  }

  /** Runs a kernel on `count` items. */
  launch<S extends Signature>(
    kernel: Kernel<S>,
    count: number,
    args: Arguments<S>,
    { label = kernel.name, multiplications = 0 }: LaunchNotes = {},
  ): void {
    if (count === 0) return;
    const { pipeline, layout } = this.#compile(kernel);
    const resources = kernel.arrays.map(([name, kind]) =>
      kind === "indexes"
        ? this.#arguments.add(args[name] as Int32Array)
        : this.#bind(args[name] as tf.TensorInfo, kind === "halves"),
    );
    const words = new Int32Array(1 + kernel.numbers.length);
    const floats = new Float32Array(words.buffer);
    words[0] = count;
    for (const [i, [name, kind]] of kernel.numbers.entries())
      (kind === "f32" ? floats : words)[i + 1] = args[name] as number;
    resources.push(this.#arguments.add(words));
    const entries = resources.map((resource, binding) => ({ binding, resource }));

    const pass = this.#openPass(label);
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.device.createBindGroup({ layout, entries }));
    const groups = Math.ceil(count / kernel.itemsPerGroup);
    const down = Math.ceil(groups / MOST_GROUPS_ACROSS);
    pass.dispatchWorkgroups(Math.ceil(groups / down), down);
    this.#countLaunch(multiplications);
  }

  // Stock kernels join our submissions. By their own count they would submit after every 15 launches.
  override runWebGPUProgram(...args: Parameters<WebGPUBackend["runWebGPUProgram"]>): tf.TensorInfo {
    this.#openPass(args[0].constructor.name);
    this.#internals.dispatchCountInPass = 0;
    const output = super.runWebGPUProgram(...args);
    this.#countLaunch(0);
    return output;
  }

  // The pool knows which buffers must wait for a submission. The stock back end would hold back all of them.
  override disposeData(dataId: object, force?: boolean): boolean {
    this.#internals.commandQueueOwnedIds.delete(dataId);
    return super.disposeData(dataId, force);
  }

  override submitQueue(): void {
    this.#arguments.upload();
    this.#timer.submitWithTimes(this.#internals.commandEncoder, () => super.submitQueue());
    this.#pool.settle();
    this.#unsubmitted = { launches: 0, multiplications: 0 };
  }

  /** Hands what has been launched to the GPU, and releases the buffers that waited for that. */
  flush(): void {
    this.ensureCommandEncoderReady();
    this.endComputePassEncoder();
    this.submitQueue();
  }

  // Stock kernels would compute small tensors on the CPU, which makes results depend on where inputs lie.
  override shouldExecuteOnCPU(): boolean {
    return false;
  }

  override uploadToGPU(dataId: object): void {
    const entry = this.tensorMap.get(dataId);
    if (entry.resource) return;
    const [values, bytes] = [entry.values as tf.TypedArray | null, 4 * tf.util.sizeFromShape(entry.shape)];
    entry.resource = this.#pool[values ? "acquireBuffer" : "acquireOutput"](bytes, this.#tensorUsage);
    if (values) this.#upload(entry.resource, entry.dtype === "bool" ? Int32Array.from(values) : values);
    Object.assign(entry, { values: null });
  }

  // The stock read takes the whole buffer, and remembers values that our kernels go on to change.
  override async read(dataId: object): Promise<Values> {
    const { resource, shape, dtype } = this.tensorMap.get(dataId);
    if (!resource) return super.read(dataId);
    const size = 4 * tf.util.sizeFromShape(shape);
    const staging = this.device.createBuffer({
      size,
      usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
    });
    try {
      this.ensureCommandEncoderReady();
      this.endComputePassEncoder();
      this.#internals.commandEncoder.copyBufferToBuffer(resource as GPUBuffer, 0, staging, 0, size);
      this.submitQueue();
      await this.#faults.confirm(staging.mapAsync(GPUMapMode.READ));
      return tf.util.convertBackendValuesAndArrayBuffer(staging.getMappedRange().slice(0), dtype);
    } finally {
      staging.destroy();
    }
  }

  // The stock one draws on a canvas, which Node lacks.
  override readSync(dataId: object): Values {
    if (!this.tensorMap.get(dataId).resource) return super.readSync(dataId);
    throw new TypeError("a tensor on webgpu cannot be read synchronously, nor used on another device");
  }

  #bind(tensor: tf.TensorInfo, wantsHalves: boolean): GPUBufferBinding {
    if (isHalves(tensor) !== wantsHalves) throw new TypeError("this operation takes no weight in 16 bits");
    this.uploadToGPU(tensor.dataId);
    return { buffer: this.tensorMap.get(tensor.dataId).resource as GPUBuffer };
  }

  /** Launches share a pass, unless they are timed. */
  #openPass(label: string): GPUComputePassEncoder {
    const timed = this.#timer.passFor(label);
    this.ensureCommandEncoderReady();
    if (timed) this.endComputePassEncoder();
    this.#internals.computePassEncoder ??= this.#internals.commandEncoder.beginComputePass(timed);
    return this.#internals.computePassEncoder;
  }

  #countLaunch(multiplications: number): void {
    const count = this.#unsubmitted;
    count.launches++;
    count.multiplications += multiplications;
    if (count.launches >= LAUNCHES_PER_SUBMISSION || count.multiplications >= MULTIPLICATIONS_PER_SUBMISSION)
      this.flush();
  }

  #upload(buffer: GPUBuffer, values: tf.TypedArray): void {
    if (values.length > 0) this.queue.writeBuffer(buffer, 0, values as Float32Array<ArrayBuffer>);
  }

  #compile(kernel: Pick<Kernel, "name" | "code">): {
    pipeline: GPUComputePipeline;
    layout: GPUBindGroupLayout;
  } {
    if (!this.#pipelines.has(kernel)) {
      const { name: label, code } = kernel;
      const module = this.device.createShaderModule({ label, code });
      const pipeline = this.device.createComputePipeline({ label, layout: "auto", compute: { module } });
      this.#pipelines.set(kernel, { pipeline, layout: pipeline.getBindGroupLayout(0) });
    }
    return this.#pipelines.get(kernel)!;
  }
}

let registered = 0;

/** Returns the name that it is known by. Each has its own, since a failed one's tensors outlive it. */
export function registerBackend(backend: GpuBackend): string {
  const backendName = `nomen-webgpu-${++registered}`;
  // The lowest priority, so that a host program's own tensors never land here unasked.
  tf.registerBackend(backendName, () => backend, -1);
  for (const kernel of tf.getKernelsForBackend("webgpu")) tf.registerKernel({ ...kernel, backendName });
  return backendName;
}
