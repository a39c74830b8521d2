// Python's pickle is a program, and the libraries that read it build whatever it asks for. This reader only
// records what is asked for, in arrays, maps and the classes below, so that no file can make it run anything.

/** A class or function, such as `torch.FloatStorage`. */
export class Global {
  constructor(readonly name: string) {}
}

/** A call that Python would make. */
export class Call {
  /** What was then stored in its result, as in an `OrderedDict`. */
  readonly items: Map<unknown, unknown> = new Map();

  constructor(
    readonly callee: unknown,
    readonly args: unknown,
  ) {}
}

/** Names data that lies outside the pickle. */
export class PersistentId {
  constructor(readonly id: unknown) {}
}

/** Reads the pickle at `start`, of protocol 2 to 5. It throws a `RangeError` if the bytes are none. */
export function unpickle(bytes: Buffer, start = 0): { value: unknown; end: number } {
  let at = start;
  let stack: unknown[] = [];
  const marked: unknown[][] = [];
  const memo = new Map<number, unknown>();

  const fail = (reason: string): never => {
    throw new RangeError(reason);
  };
  const take = (length: number): Buffer => {
    if (length < 0 || at + length > bytes.length) fail("its list of tensors is cut short");
    at += length;
    return bytes.subarray(at - length, at);
  };
  const unsigned = (length: number): number => take(length).readUIntLE(0, length);
  const line = (): string =>
    take(bytes.indexOf("\n", at) + 1 - at)
      .toString()
      .trimEnd();
  const malformed = (): never => fail("its list of tensors is malformed");
  const pop = (count: number): unknown[] => (stack.length < count ? malformed() : stack.splice(-count));
  const popToMark = (): unknown[] => {
    const items = stack;
    stack = marked.pop() ?? malformed();
    return items;
  };
  const append = (items: unknown[]): void => {
    const list = stack.at(-1);
    if (Array.isArray(list)) for (const item of items) list.push(item);
  };
  const setItems = (items: unknown[]): void => {
    const target = stack.at(-1);
    const map = target instanceof Call ? target.items : target instanceof Map ? target : malformed();
    for (let i = 0; i < items.length; i += 2) map.set(items[i], items[i + 1]);
  };
  const push = (value: unknown): void => void stack.push(value);
  const text = (lengthBytes: number) => (): void => push(take(unsigned(lengthBytes)).toString());
  const call = (): void => push(new Call(...(pop(2) as [unknown, unknown])));

  /** By opcode, with its name in Python's `pickletools`. */
  const steps: Record<string, () => void> = {
    "\x80": () => take(1), // PROTO
    "\x95": () => take(8), // FRAME
    "(": () => {
      // MARK
      marked.push(stack);
      stack = [];
    },
    q: () => memo.set(unsigned(1), stack.at(-1)), // BINPUT
    r: () => memo.set(unsigned(4), stack.at(-1)), // LONG_BINPUT
    "\x94": () => memo.set(memo.size, stack.at(-1)), // MEMOIZE
    h: () => push(memo.get(unsigned(1))), // BINGET
    j: () => push(memo.get(unsigned(4))), // LONG_BINGET
    N: () => push(null), // NONE
    "\x88": () => push(true), // NEWTRUE
    "\x89": () => push(false), // NEWFALSE
    K: () => push(unsigned(1)), // BININT1
    M: () => push(unsigned(2)), // BININT2
    J: () => push(take(4).readInt32LE()), // BININT
    "\x8a": () => push(toInteger(take(unsigned(1)))), // LONG1
    G: () => push(take(8).readDoubleBE()), // BINFLOAT
    X: text(4), // BINUNICODE
    "\x8c": text(1), // SHORT_BINUNICODE
    T: text(4), // BINSTRING, from Python 2
    U: text(1), // SHORT_BINSTRING
    ")": () => push([]), // EMPTY_TUPLE
    "\x85": () => push(pop(1)), // TUPLE1
    "\x86": () => push(pop(2)), // TUPLE2
    "\x87": () => push(pop(3)), // TUPLE3
    t: () => push(popToMark()), // TUPLE
    "]": () => push([]), // EMPTY_LIST
    a: () => append(pop(1)), // APPEND
    e: () => append(popToMark()), // APPENDS
    "}": () => push(new Map()), // EMPTY_DICT
    s: () => setItems(pop(2)), // SETITEM
    u: () => setItems(popToMark()), // SETITEMS
    c: () => push(new Global(`${line()}.${line()}`)), // GLOBAL
    "\x93": () =>
      push(
        new Global(
          pop(2)
            .map((part) => (typeof part === "string" ? part : ""))
            .join("."),
        ),
      ), // STACK_GLOBAL
    R: call, // REDUCE
    "\x81": call, // NEWOBJ
    b: () => pop(1), // BUILD
    Q: () => push(new PersistentId(pop(1)[0])), // BINPERSID
  };
  for (;;) {
    const opcode = take(1).toString("latin1");
    if (opcode === ".") return { value: pop(1)[0], end: at };
    (steps[opcode] ?? malformed)();
  }
}

function toInteger(littleEndian: Buffer): number {
  const value = littleEndian.reduceRight((sum, byte) => (sum << 8n) + BigInt(byte), 0n);
  return Number(BigInt.asIntN(8 * littleEndian.length, value));
}
