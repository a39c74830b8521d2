import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PbfWriter } from "pbf";
import { describe, expect, onTestFinished, test } from "vitest";
import { loadTokenizer } from "./load-tokenizer.js";

type Files = Record<string, string | object>;

async function folderWith(files: Files): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "nomen-tokenizer-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    await writeFile(
      join(folder, name),
      typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content),
    );
  }
  return folder;
}
const load = async (files: Files) => loadTokenizer(await folderWith(files));

const WORD_PIECES = "[PAD] [UNK] [CLS] [SEP] os Os ##lo [ ] SEP __proto__ σ ##σ".split(" ");
const WORD_PIECE = {
  "vocab.txt": `${WORD_PIECES.join("\r\n")}\r\n`,
  "tokenizer_config.json": { do_lower_case: false },
};

const BYTE_PIECES = "<s> <pad> </s> <unk> Ġ O s l o < / > ĠO ĠOs lo".split(" ");
const BYTE_PAIRS = {
  "vocab.json": Object.fromEntries(BYTE_PIECES.map((piece, id) => [piece, id])),
  "merges.txt": "#version: 0.2\nĠ O\nĠO s\nl o\n",
};

const UNIGRAM_PIECES = "<s> <pad> </s> <unk> ▁ ▁Os lo l o < / s >".split(" ");
const UNIGRAM = {
  "tokenizer.json": {
    added_tokens: [
      ...UNIGRAM_PIECES.slice(0, 4).map((content, id) => ({ id, content, special: true })),
      { id: 20, content: "<mask>", special: true },
      { id: 19, content: "Bonn", special: false },
    ],
    normalizer: { type: "Precompiled" },
    pre_tokenizer: { type: "Sequence", pretokenizers: [{ type: "WhitespaceSplit" }, { type: "Metaspace" }] },
    post_processor: {
      type: "TemplateProcessing",
      single: [{ SpecialToken: { id: "<s>" } }, { Sequence: { id: "A" } }, { SpecialToken: { id: "</s>" } }],
      special_tokens: { "<s>": { ids: [0] }, "</s>": { ids: [2] } },
    },
    model: { unk_id: 3, vocab: UNIGRAM_PIECES.map((piece, id) => [piece, id < 4 ? 0 : -2]) },
  },
};

describe.each([
  {
    name: "WordPiece",
    files: WORD_PIECE,
    frame: { startId: 2, endId: 3, size: 13 },
    words: { Oslo: [5, 6], "[SEP]": [7, 9, 8], "\u200B": [1], "": [1], Os𠀀Os: [5, 1, 5] },
  },
  {
    name: "byte pairs",
    files: BYTE_PAIRS,
    frame: { startId: 0, endId: 2, size: 15 },
    words: { Oslo: [13, 14], "</s>": [4, 9, 10, 6, 11], "": [3] },
  },
  {
    name: "unigram",
    files: UNIGRAM,
    frame: { startId: 0, endId: 2, size: 21 },
    words: {
      Oslo: [5, 6],
      "</s>": [4, 9, 10, 11, 12],
      "\u200B": [3],
      "Os😀😀lo": [5, 3, 6],
      Bonn: [19],
      "Os\u0085Os": [5, 5],
    },
  },
])("$name", ({ files, frame, words }) => {
  test("gives the worked ids, also after saving over another tokenizer's settings", async () => {
    const tokenizer = await load(files);
    const copy = await folderWith({ "tokenizer_config.json": { do_lower_case: true } });
    await tokenizer.save(copy);
    for (const loaded of [tokenizer, await loadTokenizer(copy)]) {
      expect(loaded).toMatchObject(frame);
      expect(Object.keys(words).map(loaded.encodeWord)).toEqual(Object.values(words));
    }
    for (const name of await readdir(copy))
      expect(await readFile(join(copy, name), "utf8")).not.toContain(tmpdir());
  });

  test("reads only the start of an enormous word", async () => {
    const { encodeWord } = await load(files);
    expect(encodeWord("lo".repeat(500_000))).toEqual(encodeWord("lo".repeat(2048)));
  });
});

test("vocab.txt alone, with no capitals, lowers case, a letter at a time", async () => {
  const { encodeWord } = await load({ "vocab.txt": WORD_PIECES.with(5, "other").with(9, "sep").join("\n") });
  expect(encodeWord("ÓSLO")).toEqual([4, 6]);
  expect(encodeWord("ΣΣ")).toEqual([11, 12]);
});

test("do_lower_case overrides tokenizer.json", async () => {
  const folder = await folderWith({});
  await (await load(WORD_PIECE)).save(folder);
  await writeFile(join(folder, "tokenizer_config.json"), '{"do_lower_case": true}');
  expect((await loadTokenizer(folder)).encodeWord("Oslo")).toEqual([4, 6]);
});

test.each<[Files, string, RegExp]>([
  [{}, "MISSING_TOKENIZER", /tokenizer\.json: is missing/],
  [{ "tokenizer.json": '{"model": ' }, "BAD_JSON", /tokenizer\.json/],
  [{ "tokenizer.json": "null" }, "BAD_TOKENIZER", /tokenizer\.json: .*JSON object/],
  [{ "tokenizer.json": {} }, "BAD_TOKENIZER", /tokenizer\.json: .*no vocabulary/],
  [
    { "tokenizer.json": { ...UNIGRAM["tokenizer.json"], normalizer: { type: "Odd" } } },
    "BAD_TOKENIZER",
    /Odd/,
  ],
  [{ "vocab.txt": "" }, "BAD_TOKENIZER", /vocab\.txt: .*\[CLS\]/],
  [
    { ...WORD_PIECE, "tokenizer_config.json": { do_lower_case: "no" } },
    "BAD_TOKENIZER",
    /config\.json: .*do_lower/,
  ],
  [{ ...WORD_PIECE, "added_tokens.json": { Bonn: "13" } }, "BAD_TOKENIZER", /added_tokens\.json: .*"Bonn"/],
  [{ "vocab.json": BYTE_PAIRS["vocab.json"] }, "UNREADABLE_FILE", /merges\.txt/],
  [{ ...BYTE_PAIRS, "merges.txt": "#version: 0.2\nl o\nĠ" }, "BAD_TOKENIZER", /merges\.txt:3: /],
])("damage %# names its file", async (files, code, message) => {
  await expect(load(files)).rejects.toMatchObject({
    name: "InputError",
    code,
    message: expect.stringMatching(message),
  });
});

test("a missing folder is named, on loading and on saving", async () => {
  const missing = join(await folderWith({}), "absent");
  await expect(loadTokenizer(missing)).rejects.toMatchObject({ code: "UNREADABLE_FILE", file: missing });
  await expect((await load(WORD_PIECE)).save(missing)).rejects.toThrow(missing);
});

test("added_tokens.json adds words to a list of pieces, but no special one", async () => {
  const tokenizer = await load({ ...WORD_PIECE, "added_tokens.json": { Bonn: 13, "[os]": 14, "[SEP]": 3 } });
  expect(["Bonn", "[os]"].map(tokenizer.encodeWord)).toEqual([[13], [7, 4, 8]]);
  expect(tokenizer.size).toBe(15);
});

test("the placeholder that transformers adds to CamemBERT's pieces needs no embedding", async () => {
  const definition = UNIGRAM["tokenizer.json"];
  const added_tokens = [...definition.added_tokens, { id: 21, content: "<unk>NOTUSED", special: true }];
  expect((await load({ "tokenizer.json": { ...definition, added_tokens } })).size).toBe(21);
});

describe("a SentencePiece model", () => {
  function encodeModel(type = 1): Uint8Array {
    const writer = new PbfWriter();
    for (const piece of "<unk> <s> </s> ▁Os lo ▁".split(" ")) {
      writer.writeMessage(1, () => {
        writer.writeStringField(1, piece);
        writer.writeFloatField(2, -1);
      });
    }
    writer.writeMessage(2, () => writer.writeVarintField(3, type));
    writer.writeMessage(3, () => writer.writeStringField(1, "identity"));
    return writer.finish();
  }

  test.each([
    ["xlm-roberta", { startId: 0, endId: 2, unknownId: 3, maskId: 7, size: 8 }, [4, 5]],
    ["camembert", { startId: 5, endId: 6, unknownId: 3, maskId: 10, size: 11 }, [7, 8]],
  ])("is numbered as %s numbers it", async (model_type, frame, ids) => {
    const tokenizer = await load({ "sentencepiece.bpe.model": encodeModel(), "config.json": { model_type } });
    expect(tokenizer).toMatchObject(frame);
    expect(tokenizer.encodeWord("Oslo")).toEqual(ids);
  });

  test("is refused wherever it is cut, and if it is not a unigram model", async () => {
    const whole = encodeModel();
    for (let end = 0; end < whole.length; end += 7) {
      await expect(load({ "spm.model": whole.subarray(0, end) })).rejects.toThrow(
        /spm\.model: .*not a whole/,
      );
    }
    await expect(load({ "spm.model": "version https://git-lfs" })).rejects.toThrow("not a whole");
    await expect(load({ "spm.model": encodeModel(2) })).rejects.toThrow("not a unigram model");
  });
});
