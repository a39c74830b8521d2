import * as z from "zod";
import { Call, Global, PersistentId } from "./unpickle.js";

/** A run of numbers in the file, which several tensors may view. */
export interface Storage {
  key: string;
  /** Such as "Float" or "Half". */
  type: string;
  length: number;
}

export interface TensorView {
  storage: Storage;
  /** It and the strides count numbers, not bytes. */
  offset: number;
  shape: number[];
  strides: number[];
}

const count = z.int().min(0);
const storageSchema = z.tuple(
  [z.literal("storage"), z.instanceof(Global), z.string(), z.string(), count],
  z.unknown(),
);
const viewSchema = z.tuple([z.instanceof(PersistentId), count, z.array(count), z.array(count)], z.unknown());

const isCallOf = (value: unknown, name: RegExp): value is Call =>
  value instanceof Call && value.callee instanceof Global && name.test(value.callee.name);

/** The tensors of an unpickled state dict, by name. Whatever else it holds is passed over. */
export function listTensors(stateDict: unknown): Map<string, TensorView> {
  const tensors = new Map<string, TensorView>();
  for (const [name, value] of entriesOf(stateDict)) {
    const view = toView(
      isCallOf(value, /^torch\._utils\._rebuild_parameter/) ? Object(value.args)[0] : value,
    );
    if (view && typeof name === "string") tensors.set(name, view);
  }
  return tensors;
}

function entriesOf(dict: unknown): unknown[][] {
  if (dict instanceof Map) return [...dict];
  if (!isCallOf(dict, /^collections\.OrderedDict$/)) return [];
  // Python 2 gives the pairs as an argument.
  const pairs: unknown = Object(dict.args)[0];
  return [...(Array.isArray(pairs) ? pairs.filter(Array.isArray) : []), ...dict.items];
}

function toView(value: unknown): TensorView | undefined {
  if (!isCallOf(value, /^torch\._utils\._rebuild_tensor(_v2)?$/)) return undefined;
  const [reference, offset, shape, strides] = viewSchema.safeParse(value.args).data ?? [];
  const [, kind, key, , length, slice] = storageSchema.safeParse(reference?.id).data ?? [];
  if (!kind || shape!.length !== strides!.length) return undefined;
  const type = kind.name.replace(/^torch\.(cuda\.)?|Storage$/g, "");
  // Until PyTorch 0.4, a storage could be a slice of another.
  const start = count.safeParse(Object(slice)[1]).data ?? 0;
  return {
    storage: { key: key!, type, length: length! },
    offset: start + offset!,
    shape: shape!,
    strides: strides!,
  };
}
