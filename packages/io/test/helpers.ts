import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "nomen-io-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A temporary file's path as a process that has ended would have named it. No system gives so high an id. */
export const ofDeadProcess = (path) => path.replace(/-\d+(-\d+-\w{8}\.\w+)$/, "-99999999$1");

/** A loopback server for the length of one test, reached without the machine's proxy. */
export async function serve(answer) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  vi.stubEnv("no_proxy", "*");
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await close();
  });
  const host = `127.0.0.1:${server.address().port}`;
  return { server, host, url: `http://${host}/file`, close };
}

/** Answers as a file server does, but hangs up after `most` bytes. It returns how many it sent. */
export function sendRange(request, response, content, { most = Infinity, etag = '"first"' } = {}) {
  const { range, "if-range": version = etag } = request.headers;
  const start = range && version === etag ? Number(/\d+/.exec(range)[0]) : 0;
  const rest = content.subarray(start);
  if (start > 0 && rest.length === 0) response.writeHead(416).end();
  else {
    if (start > 0)
      response.setHeader("content-range", `bytes ${start}-${content.length - 1}/${content.length}`);
    response.writeHead(start > 0 ? 206 : 200, { "content-length": rest.length, ...(etag && { etag }) });
    if (rest.length <= most) response.end(rest);
    else response.write(rest.subarray(0, most), () => response.socket.end());
  }
  return Math.min(rest.length, most);
}

/** What to spawn for a Node whose writes fail beyond `bytes` a file, in the way that they do on a full disk. */
export function withFileLimit(bytes, args) {
  return [
    "/bin/sh",
    ["-c", `ulimit -f ${Math.ceil(bytes / 512)} && exec "$0" "$@"`, process.execPath, ...args],
  ];
}

export function fileWith(content, name = "data.txt") {
  const file = join(temporaryFolder(), name);
  writeFileSync(file, content);
  return file;
}

export async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}
