import { once } from "node:events";
import { cpSync, mkdirSync, truncateSync } from "node:fs";
import { createServer } from "node:net";
import { expect, test } from "vitest";
import { contentsOf } from "../../../packages/recognition/test/scratch.js";
import { createWorkplace } from "./command.js";

const { at, write, run, start } = await createWorkplace();
const old = contentsOf(at("model"));
const TRAIN = "train --encoder encoder --threads 1 --out model";

write("empty.txt", "");
write("untagged.txt", "the\tO\ntin\tB-metal\nboat\nnile\tB-river\n");
write("unknown.json", '{"learnRate": 0.1}');
write("broken.json", '{"epochs": 1,\n}');
write("diverging.json", '{"mocl": {"temperature": 1e-300}}');
mkdirSync(at("papers"));
write("papers/config.json", "mine");
cpSync(at("model"), at("damaged"), { recursive: true });
truncateSync(at("damaged/model.safetensors"), 9000);

function expectRefusal({ code, stdout, stderr }, expectedCode, cause) {
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at |unforeseen|Fine-tuning/m);
  expect([code, stdout]).toEqual([expectedCode, ""]);
  expect(contentsOf(at("model"))).toEqual(old);
}

test("--help lists the commands", async () => {
  expect(await run("--help")).toEqual({
    code: 0,
    stdout: expect.stringMatching(/train.*predict.*evaluate/s),
    stderr: "",
  });
});

test.each([
  ["", /Usage: nomen/],
  ["trian", /unknown command 'trian'.*train/s],
  [TRAIN, /--train <file>' not specified/],
  [`${TRAIN} --train absent.txt`, /absent\.txt: .*no such file/],
  [`${TRAIN} --train train.txt --test empty.txt`, /empty\.txt: is empty/],
  [`${TRAIN} --train untagged.txt`, /untagged\.txt:3: .*tag/],
  [`${TRAIN} --train train.txt --epoch 3`, /unknown option '--epoch'/],
  [`${TRAIN} --train train.txt --epochs 0`, /--epochs.*whole number from 1/],
  [`${TRAIN} --train train.txt --train test.txt`, /only once/],
  [`${TRAIN} --train train.txt --recipe best`, /recipe must be one of default, plain, sequential/],
  [`${TRAIN} --train train.txt --config unknown.json`, /unknown\.json: unknown setting "learnRate"/],
  [`${TRAIN} --train train.txt --config broken.json`, /broken\.json:2: is not valid JSON/],
  [`${TRAIN} --train - --dev -`, /stdin .* one file only/],
  ["train --train train.txt --encoder damaged --out model", /model\.safetensors: .*(damaged|cut short)/],
  ["predict --model damaged test.txt", /damaged.model\.safetensors: /],
  ["predict --model encoder test.txt", /encoder: is not a token classifier/],
  ["evaluate --gold test.txt", /--model, --types, --kb, --rules or --predicted/],
  ["evaluate --gold test.txt --model model --predicted test.txt", /cannot be used with/],
  ["evaluate --gold test.txt --predicted train.txt", /train\.txt/],
])("nomen %s ends with 2 and the cause", async (args, cause) => {
  expectRefusal(await run(args), 2, cause);
});

test("a folder of other files is not written to", async () => {
  expectRefusal(
    await run("train --train train.txt --encoder encoder --out papers"),
    2,
    /papers: holds files but no Nomen model/,
  );
  expect(contentsOf(at("papers"))).toEqual({ "config.json": "mine" });
});

test("a missing source ends the command, though another is an open stdin", async () => {
  expectRefusal(
    await start(`${TRAIN} --train train.txt --source absent.txt --source -`).ended,
    2,
    /absent\.txt/,
  );
});

test("an unreachable hub ends with 1, and names its address", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const address = `127.0.0.1:${server.address().port}`;
  await once(server.close(), "close");
  const result = await run("train --train train.txt --encoder some/encoder --out model", {
    env: { HF_ENDPOINT: `http://${address}` },
  });
  expectRefusal(result, 1, new RegExp(`some/encoder.*${address}.*HF_ENDPOINT`));
});

test("a run that diverges ends with 1, and keeps the old model", async () => {
  const { code, stderr } = await run(`${TRAIN} --train train.txt --config diverging.json`);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/\nerror: the loss is NaN at step 1.*\n$/)]);
  expect(contentsOf(at("model"))).toEqual(old);
});
