import { expect, onTestFinished, test, vi } from "vitest";
import { serve } from "../../test/helpers.js";

// A fresh module each time, since it reads the proxy settings once.
async function request(...args) {
  vi.resetModules();
  return (await import("./request.js")).request(...args);
}

test("answers without a warning from Node", async () => {
  const { url } = await serve((_, response) => response.end("hello"));
  const warn = vi.spyOn(process, "emitWarning");
  onTestFinished(() => warn.mockRestore());
  expect(await (await request(url)).text()).toBe("hello");
  expect(warn).not.toHaveBeenCalled();
});

/** As Squid does by default: plain HTTP is passed on, and only port 443 may be tunnelled to. */
async function startProxy() {
  const seen = [];
  const proxy = await serve(({ url, headers }, response) => {
    seen.push([url, headers["proxy-authorization"]]);
    if (url.endsWith("/file")) response.writeHead(303, { location: url.replace(/file$/, "moved") });
    response.end("proxied");
  });
  proxy.server.on("connect", ({ url }, socket) => {
    seen.push([`CONNECT ${url}`]);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  for (const name of ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"]) vi.stubEnv(name, undefined);
  vi.stubEnv("no_proxy", "");
  return { ...proxy, seen };
}

test.each([
  ["http_proxy", "http://", undefined],
  ["HTTP_PROXY", "", undefined],
  ["http_proxy", "ada:p%40ss@", `Basic ${btoa("ada:p@ss")}`],
])("plain HTTP and its redirects go through %s=%sHOST without a tunnel", async (variable, prefix, login) => {
  const target = await serve((_, response) => response.end("direct"));
  const { host, seen } = await startProxy();
  vi.stubEnv(variable, prefix + host);
  expect(await (await request(target.url)).text()).toBe("proxied");
  expect(seen).toEqual([
    [target.url, login],
    [`http://${target.host}/moved`, login],
  ]);
  vi.stubEnv("no_proxy", "127.0.0.1");
  expect(await (await request(target.url)).text()).toBe("direct");
});

test("HTTPS is tunnelled", async () => {
  const target = await serve();
  const { host, seen } = await startProxy();
  vi.stubEnv("https_proxy", host);
  await expect(request(`https://${target.host}/`)).rejects.toThrow("403");
  expect(seen).toEqual([[`CONNECT ${target.host}`]]);
});

test.each(["http://ada:secret@127.0.0.1:port", "ftp://ada:secret@127.0.0.1"])(
  "a proxy that is no address is named, and not quoted (%#)",
  async (value) => {
    const { url } = await startProxy();
    vi.stubEnv("HTTPS_PROXY", value);
    await expect(request(url)).rejects.toMatchObject({
      code: "BAD_SETTING",
      message: expect.stringMatching(/^HTTPS_PROXY is not a proxy's address(?!.*secret)/),
    });
  },
);

test("names a host that is closed, and an address that is none", async () => {
  const { url, host, close } = await serve();
  await close();
  await expect(request(url)).rejects.toMatchObject({
    code: "UNREACHABLE",
    message: expect.stringContaining(`cannot reach ${host}: `),
  });
  await expect(request("hub:8080/file")).rejects.toThrow("cannot reach hub:8080/file: ");
});

test("gives up on a silent server", async () => {
  const { url, host } = await serve();
  await expect(request(url, { timeoutSeconds: 0.01 })).rejects.toThrow(
    `cannot reach ${host}: no answer in 0.01 s`,
  );
});

test("passes a cancellation on as it is", async () => {
  const controller = new AbortController();
  const { url } = await serve(() => controller.abort("enough"));
  await expect(request(url, { signal: controller.signal })).rejects.toBe("enough");
});
