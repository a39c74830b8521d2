/**
 * Counts what the process asks of WebGPU from now on, in Dawn's own classes, so that nothing of Nomen's is
 * taken on trust. Call it once, after the `webgpu` device has opened.
 */
export function countCalls() {
  const calls = { launches: 0, submits: 0, uploads: 0 };
  const memory = { bytes: 0, peakBytes: 0, largestBufferBytes: 0 };
  const live = new WeakSet();
  const watch = ({ prototype }, method, note) => {
    const original = prototype[method];
    prototype[method] = function (...args) {
      const result = original.apply(this, args);
      note(result ?? this);
      return result;
    };
  };
  watch(GPUComputePassEncoder, "dispatchWorkgroups", () => calls.launches++);
  watch(GPUQueue, "submit", () => calls.submits++);
  watch(GPUQueue, "writeBuffer", () => calls.uploads++);
  watch(GPUDevice, "createBuffer", (buffer) => {
    live.add(buffer);
    memory.bytes += buffer.size;
    memory.peakBytes = Math.max(memory.peakBytes, memory.bytes);
    memory.largestBufferBytes = Math.max(memory.largestBufferBytes, buffer.size);
  });
  watch(GPUBuffer, "destroy", (buffer) => {
    if (live.delete(buffer)) memory.bytes -= buffer.size;
  });

  /** Starts a stretch. The function that it returns gives that stretch's calls, and the memory so far. */
  return () => {
    const start = { ...calls };
    return () => ({
      ...Object.fromEntries(Object.entries(calls).map(([name, count]) => [name, count - start[name]])),
      ...memory,
    });
  };
}
