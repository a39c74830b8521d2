import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { corpus } from "../../recognition/test/corpus.js";
import { type LabellingOptions, startLabelling } from "../src/index.js";

/** With these, the tiny encoder learns the tiny corpus in one round. */
export const TINY_TRAINING = { epochs: 3, adapterRank: 4, adapterLearningRate: 0.02, headLearningRate: 0.03 };

/** Labelled sentences of the tiny corpus, all different. */
export const distinct = (count: number) =>
  [...new Map(corpus(2 * count).map((each) => [each.text, each])).values()].slice(0, count);
export const unlabelled = (documents) => documents.map(({ text }) => ({ text }));
export const marksOf = ({ entities }) => entities.map(({ start, end, type }) => ({ start, end, type }));

export function newProjectPath(): string {
  const folder = mkdtempSync(join(tmpdir(), "nomen-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, "p.nomen");
}

/** A server on a new project, unless one is named, and the calls that its page makes. */
export async function sit(options: Partial<LabellingOptions> = {}) {
  const { project = newProjectPath() } = options;
  const warnings: string[] = [];
  const labelling = await startLabelling({
    ...{ project, port: 0, byName: false, device: "cpu", threads: 1, types: ["metal", "river"] },
    onWarning: (message) => warnings.push(message),
    ...options,
  });
  onTestFinished(labelling.close);
  const headers = { "content-type": "application/json", authorization: `Bearer ${options.token}` };
  const state = async () => (await fetch(`${labelling.url}/v1/state`, { headers })).json();
  const { project: id } = await state();
  const call = async (name: string, body = {}) => {
    const init = { method: "POST", headers, body: JSON.stringify({ project: id, ...body }) };
    const { result, error } = await (await fetch(`${labelling.url}/v1/${name}`, init)).json();
    return error?.code ?? result;
  };
  const next = (tab = "a") => call("next", { tab });
  const answer = ({ id, revision }, entities, more = {}) =>
    call("answer", { id, revision, entities, types: ["metal", "river"], ...more });
  /** Answers the next sentences as `gold` has them, and returns them as they were shown. */
  async function label(count: number, gold) {
    const shown = [];
    while (shown.length < count) {
      shown.push(await next());
      await answer(shown.at(-1), marksOf(gold.find(({ text }) => text === shown.at(-1).text)));
    }
    return shown;
  }
  return { ...labelling, project, warnings, state, call, next, answer, label };
}
