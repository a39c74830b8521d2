import { once } from "node:events";
import { expect, test } from "vitest";
import { health, post } from "../../../packages/server/test/requests.js";
import { createWorkplace, toLines } from "./command.js";

const { start, run } = await createWorkplace();
const MODEL = "--model model --device cpu --threads 1";

test("answers as predict does, finishes an open request on SIGTERM, and never prints its token", async () => {
  const { child, ended, until } = start(`serve ${MODEL} --port 0`, { NOMEN_TOKEN: "s3cret\n" });
  const url = String((await once(child.stdout, "data"))[0]).trim();
  const document = { id: "long", text: "we saw the nile.\n\n".repeat(1500) };
  expect((await post(url, { text: "" })).status).toBe(401);
  const reply = post(url, document, { headers: { authorization: "Bearer s3cret" } });
  await expect.poll(() => health(url), { timeout: 10_000, interval: 10 }).toMatchObject({ queued: 1 });
  child.kill("SIGTERM");
  await until("stderr", "Finishing the open requests");

  const predicted = await run(`predict ${MODEL}`, { stdin: toLines([document]) });
  expect(predicted.stdout).toContain('"type":"river"');
  expect(await (await reply).text()).toBe(predicted.stdout);
  const { code, stdout, stderr } = await ended;
  expect([code, stdout]).toEqual([0, `${url}\n`]);
  expect(stderr).not.toContain("s3cret");
});

test("an empty token is refused, and not taken for none", async () => {
  const { code, stderr } = await run(`serve ${MODEL} --port 0`, { env: { NOMEN_TOKEN: "" } });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^error: NOMEN_TOKEN must be .*\n$/)]);
});
