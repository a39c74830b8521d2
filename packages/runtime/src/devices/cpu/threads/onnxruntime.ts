import { createRequire } from "node:module";
import { isMainThread } from "node:worker_threads";
import type Koffi from "koffi";

/** A tensor that ONNX Runtime reads or writes where it lies: its native address, then its shape. */
export type Operand = [address: number, ...shape: number[]];

/** A compiled graph. It is plain data, and any thread may run it. */
export interface Graph {
  session: number;
  inputs: string[];
  outputs: string[];
  /** ONNX's element type for each input, then each output. */
  types: number[];
}

export interface SessionOptions {
  /** With more than one, the session has a thread pool of its own. */
  threads?: number;
  /** The native address and the size of what the model calls `CONSTANTS_FILE`. It is read during the call. */
  constants?: [address: number, bytes: number];
}

export interface OnnxRuntime {
  addressOf(values: ArrayBufferView): number;
  createSession(model: Uint8Array, options?: SessionOptions): number;
  /** Releases the session when this thread ends, unless the function returned has done so. */
  own(session: number): () => void;
  /** `operands` are the inputs, then the outputs. */
  run(graph: Graph, operands: readonly Operand[]): void;
}

export const CONSTANTS_FILE = "constants";

const EXTENSIONS: Record<string, string> = { darwin: "dylib", win32: "dll" };
const API_VERSION = 18;
const FATAL_ONLY = 4;
/** ONNX's numbers for `uint8` and `int8`. Every other type that we use has four bytes. */
const BYTE_TYPES = [2, 3];

let loaded: OnnxRuntime | undefined;

/**
 * ONNX Runtime's C API. Its Node binding would not do: that cannot read shared memory, keeps a session to one
 * thread, and copies every output.
 */
export function loadOnnxRuntime(): OnnxRuntime {
  loaded ??= bind();
  return loaded;
}

/** `#onnxruntime` is this platform's optional package in a release, and a folder of our own in a clone. */
function findLibrary(): string {
  const { platform, arch } = process;
  const file = `nomen-onnxruntime.${EXTENSIONS[platform] ?? "so"}`;
  try {
    return createRequire(import.meta.url).resolve(`#onnxruntime/${platform}-${arch}/${file}`);
  } catch {
    const remedy = "install Nomen on this machine, without --omit=optional (Linux needs glibc)";
    throw new Error(`its library for ${platform}-${arch} is not installed; ${remedy}`);
  }
}

function bind(): OnnxRuntime {
  const file = findLibrary();
  const koffi: typeof Koffi = createRequire(import.meta.url)("koffi");
  const library = koffi.load(file);

  // Pointers travel as numbers. `OrtApi` is a table of functions, whose places never change.
  const [POINTER, ARRAY, NAMES] = ["uintptr_t", "void *", "const char **"];
  const entry = (table: unknown, place: number, result: string, types: string[]): Call =>
    koffi.decode(koffi.decode(table, 8 * place, ARRAY), koffi.proto(result, types));
  const api = entry(library.func("void *OrtGetApiBase()")(), 0, ARRAY, ["uint32_t"])(API_VERSION);
  const releasing = (place: number): Call => entry(api, place, "void", [POINTER]);
  const [getErrorMessage, releaseStatus] = [entry(api, 2, "str", [POINTER]), releasing(93)];
  const checked = (place: number, ...types: string[]): Call => {
    const call = entry(api, place, POINTER, types);
    return (...args) => {
      const status = call(...args);
      if (!status) return;
      const message = getErrorMessage(status) as string;
      releaseStatus(status);
      throw new Error(message);
    };
  };
  const made = new BigUint64Array(1);
  const creating = (place: number, ...types: string[]): ((...args: unknown[]) => bigint) => {
    const call = checked(place, ...types, ARRAY);
    return (...args) => {
      call(...args, made);
      return made[0]!;
    };
  };

  const createEnv = creating(3, "int", "str");
  const disableTelemetryEvents = checked(6, POINTER);
  const createSessionFromArray = creating(8, POINTER, ARRAY, "size_t", POINTER);
  const run = checked(9, POINTER, POINTER, ARRAY, ARRAY, "size_t", ARRAY, "size_t", ARRAY);
  const createSessionOptions = creating(10);
  const disableMemPattern = checked(17, POINTER);
  const disableCpuMemArena = checked(19, POINTER);
  const setSessionLogSeverityLevel = checked(22, POINTER, "int");
  const setSessionGraphOptimizationLevel = checked(23, POINTER, "int");
  const setIntraOpNumThreads = checked(24, POINTER, "int");
  const createTensorWithData = creating(49, POINTER, POINTER, "size_t", ARRAY, "size_t", "int");
  const createCpuMemoryInfo = creating(69, "int", "int");
  const RELEASE_SESSION = 95;
  const [releaseSession, releaseValue, releaseSessionOptions] = [RELEASE_SESSION, 96, 100].map(releasing) as [
    Call,
    Call,
    Call,
  ];
  const addSessionConfigEntry = checked(130, POINTER, "str", "str");
  const paths = process.platform === "win32" ? "const char16_t **" : NAMES;
  const addExternalInitializersFromFilesInMemory = checked(279, POINTER, paths, ARRAY, ARRAY, "size_t");

  const environment = createEnv(FATAL_ONLY, "nomen");
  disableTelemetryEvents(environment);
  const memoryInfo = createCpuMemoryInfo(0, 0);

  // A worker that is terminated runs no more JavaScript, so Node itself must free its sessions.
  const cleanupHook = (verb: string): Call => {
    if (isMainThread) return () => undefined;
    const call = koffi.load(null).func(`napi_${verb}_env_cleanup_hook`, "int", [ARRAY, ARRAY, POINTER]);
    const hook = koffi.decode(api, 8 * RELEASE_SESSION, ARRAY);
    return (session) => call(koffi.node.env, hook, session);
  };
  const [addCleanupHook, removeCleanupHook] = [cleanupHook("add"), cleanupHook("remove")];

  const dimensions = new BigInt64Array(8);
  const inputs = new BigUint64Array(16);
  const outputs = new BigUint64Array(16);

  // Encoding a graph's names for every run would take as long as a small product.
  const encodedNames = new Map<string, { text: Buffer; pointers: BigUint64Array }>();
  const pointersTo = (names: string[]): BigUint64Array => {
    const key = `${names.join("\0")}\0`;
    if (!encodedNames.has(key)) {
      const text = Buffer.from(new SharedArrayBuffer(key.length));
      text.write(key, "latin1");
      const starts = names.map((_, i) => names.slice(0, i).join("").length + i);
      const pointers = BigUint64Array.from(starts, (start) => koffi.address(text) + BigInt(start));
      encodedNames.set(key, { text, pointers });
    }
    return encodedNames.get(key)!.pointers;
  };

  return {
    addressOf: (values) => Number(koffi.address(values)),

    createSession(model, { threads = 1, constants } = {}) {
      const options = createSessionOptions();
      try {
        setSessionLogSeverityLevel(options, FATAL_ONLY);
        setSessionGraphOptimizationLevel(options, 0);
        setIntraOpNumThreads(options, threads);
        // A plan is kept for every shape seen, and our shapes seldom repeat.
        disableMemPattern(options);
        // An idle pool that spins starves the busy one.
        if (threads > 1) addSessionConfigEntry(options, "session.force_spinning_stop", "1");
        else disableCpuMemArena(options);
        if (constants) {
          // A copy would be freed after packing, and leave a hole in the heap as large as the weight.
          addSessionConfigEntry(options, "session.use_external_initializer_file_buffers_directly", "1");
          const [address, size] = constants.map((value) => BigUint64Array.of(BigInt(value)));
          addExternalInitializersFromFilesInMemory(options, [CONSTANTS_FILE], address, size, 1);
        }
        return Number(createSessionFromArray(environment, model, model.length, options));
      } finally {
        releaseSessionOptions(options);
      }
    },

    own(session) {
      addCleanupHook(session);
      return () => {
        removeCleanupHook(session);
        releaseSession(session);
      };
    },

    run(graph, operands) {
      const values: bigint[] = [];
      const inputCount = graph.inputs.length;
      try {
        operands.forEach((operand, i) => {
          const type = graph.types[i]!;
          let bytes = BYTE_TYPES.includes(type) ? 1 : 4;
          for (let axis = 1; axis < operand.length; axis++) {
            bytes *= operand[axis]!;
            dimensions[axis - 1] = BigInt(operand[axis]!);
          }
          values.push(
            createTensorWithData(memoryInfo, operand[0], bytes, dimensions, operand.length - 1, type),
          );
          if (i < inputCount) inputs[i] = values[i]!;
          else outputs[i - inputCount] = values[i]!;
        });
        run(
          graph.session,
          0,
          pointersTo(graph.inputs),
          inputs,
          inputCount,
          pointersTo(graph.outputs),
          graph.outputs.length,
          outputs,
        );
      } finally {
        for (const value of values) releaseValue(value);
      }
    },
  };
}

type Call = (...args: unknown[]) => unknown;
