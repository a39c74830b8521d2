// Damage of the kinds that files suffer: lost, doubled and swapped pieces, stray marks, and values of the wrong kind.
const MARKS = [
  ..."\t\n\r ,;|\"'\\#{}[]<>&:=-./()0\u00A0\uFEFF\u200B\0😀",
  ...["\r\n", "\n\n", "-DOCSTART-", "B-", "I-X", "O", "&#0;", "&#xD800;", "<!--", "]]", "{{", "\\ud83d", "%"],
];
const VALUES = [
  "null",
  "true",
  "-1",
  "0",
  "1.5",
  "1e999",
  "4294967296",
  '""',
  '"x"',
  "[]",
  "[[]]",
  "[null]",
  "{}",
];
const NAMES = ["__proto__", "constructor", "text", "start", "label", "tokens", "data", "sentence", "id"];

function splice(bytes, start, end, insert) {
  return Buffer.concat([bytes.subarray(0, start), Buffer.from(insert), bytes.subarray(end)]);
}

function replaceMatch(bytes, pattern, random, replace) {
  // Latin-1 keeps one character to a byte.
  const matches = [...bytes.toString("latin1", 0, 20_000).matchAll(pattern)];
  if (matches.length === 0) return bytes;
  const { 0: found, index } = random.pick(matches);
  return splice(bytes, index, index + found.length, replace(found));
}

function mutateOnce(bytes, random) {
  const start = random.below(bytes.length + 1);
  const end = Math.min(bytes.length, start + 1 + random.below(random.pick([2, 10, 100])));
  // A rare long run shows time that grows faster than the input.
  const copies = random.below(200) === 0 ? 5000 : 1 + random.below(3);
  const piece = bytes.subarray(start, end);
  return random.pick([
    () => splice(bytes, start, end, ""),
    () => splice(bytes, start, start, random.pick(MARKS).repeat(copies)),
    () => splice(bytes, start, end, random.pick(MARKS)),
    () => splice(bytes, start, start, Buffer.concat(Array(copies).fill(piece))),
    () => splice(bytes, random.below(start + 1), start, piece),
    () =>
      random.below(4) === 0 ? bytes.subarray(0, start) : splice(bytes, start, start + 1, [random.below(256)]),
    () => replaceMatch(bytes, /\d+/g, random, (digits) => String(Number(digits) + random.below(7) - 3)),
    () =>
      replaceMatch(bytes, /\d+|"[^"\n]*"(?!:)|\[[^[\]]*\]|\{[^{}]*\}/g, random, () => random.pick(VALUES)),
    () => replaceMatch(bytes, /[A-Za-z_]{2,}/g, random, () => random.pick(NAMES)),
    () =>
      replaceMatch(bytes, /.*\n/g, random, (line) => Buffer.from(line.repeat(random.pick([0, 2])), "latin1")),
  ])();
}

export function mutate(bytes, random) {
  let damaged = bytes;
  for (let left = 1 + random.below(random.pick([1, 3, 8])); left > 0; left--)
    damaged = mutateOnce(damaged, random);
  return damaged;
}
