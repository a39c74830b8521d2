import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { sendRange } from "../../io/test/helpers.js";
import { fixture, temporaryFolder } from "./helpers.js";

export const COMMIT = "c0ffee".padEnd(40, "0");

async function serve(answer) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    answer(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}

/**
 * Serves the tiny BERT as `model`, with an empty cache. Like the real hub, it redirects to a store at another
 * origin for the weights. A test may change `files`, add to `commits` and `refs`, or answer first by setting either server's `intercept`.
 */
export async function startHub(model = "acme/tiny") {
  const { folder } = fixture("bert");
  const files = Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]),
  );
  const commits = { [COMMIT]: files };
  const refs = {};
  const store = await serve((request, response) => {
    if (store.intercept?.(request, response)) return;
    const [, commit, file] = request.url.split("/");
    sendRange(request, response, Buffer.from(commits[commit][file]));
  });
  const hub = await serve((request, response) => {
    if (hub.intercept?.(request, response)) return;
    const [, name, revision, file] = /^\/(.+)\/resolve\/([^/]+)\/(.+)$/.exec(request.url) ?? [];
    const commit =
      revision === "main" ? Object.keys(commits).at(-1) : (refs[decodeURIComponent(revision)] ?? revision);
    const content = commits[commit]?.[file];
    if (name !== model || !content) return response.writeHead(404).end();
    response.setHeader("x-repo-commit", commit);
    if (!/\.(safetensors|bin)$/.test(file)) return response.end(content);
    const sha256 = createHash("sha256").update(content).digest("hex");
    response
      .writeHead(302, { location: `${store.url}/${commit}/${file}`, "x-linked-etag": `"${sha256}"` })
      .end();
  });

  const home = temporaryFolder();
  const unset = [
    "HF_HUB_CACHE",
    "HUGGINGFACE_HUB_CACHE",
    "HF_TOKEN",
    "HF_TOKEN_PATH",
    "HUGGING_FACE_HUB_TOKEN",
    "HF_HUB_DISABLE_IMPLICIT_TOKEN",
    "HF_HUB_OFFLINE",
    "TRANSFORMERS_OFFLINE",
    "HF_HUB_DOWNLOAD_TIMEOUT",
  ];
  for (const name of unset) vi.stubEnv(name, undefined);
  vi.stubEnv("HF_ENDPOINT", `${hub.url}/`).stubEnv("HF_HOME", home).stubEnv("no_proxy", "*");
  onTestFinished(() => vi.unstubAllEnvs());
  const root = join(home, "hub", `models--${model.replace("/", "--")}`);
  return { hub, store, files, commits, refs, home, root, snapshot: join(root, "snapshots", COMMIT) };
}
