import { loadTokenizer } from "@nomen/tokenization";
import { expect, test } from "vitest";
import { fixture } from "../../test/helpers.js";
import { packBlocks } from "./pack-blocks.js";

const tokenizer = await loadTokenizer(fixture("bert").folder);
const pack = async (text, room) =>
  (await packBlocks([Buffer.from(text)], tokenizer, room, () => {})).map((block) => [...block]);
const piecesOf = (words) => words.split(" ").flatMap(tokenizer.encodeWord);

test("whole sentences share a block, and only one that is too long is cut", async () => {
  expect(await pack("Go. Go. The band sang. The band sang in the band in the band.", 7)).toEqual(
    ["Go . Go .", "The band sang .", "The band sang in the band in", "the band ."].map(piecesOf),
  );
});

test("the mask's spelling is ordinary text", async () => {
  expect((await pack("the [MASK] sang", 20)).flat()).toEqual(piecesOf("the [ MASK ] sang"));
  expect(piecesOf("[MASK]")).not.toContain(tokenizer.maskId);
});
