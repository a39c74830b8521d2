import Fastify from "fastify";

export const MAINTAINER_TOKEN = "maintainer";
/** GitHub's statement of who is running. With no public repository in it, npm asks no one for provenance. */
const ID_TOKEN = `header.${btoa("{}")}.signature`;

/** What npm's client needs of the registry, and of GitHub, to publish with and without a login. */
export async function startMockRegistry() {
  const [packages, tarballs, trusted, uploads] = [new Map(), new Map(), new Map(), []];
  const server = Fastify({ bodyLimit: 2 ** 27 });
  const tokenOf = ({ headers }) => headers.authorization?.replace("Bearer ", "");
  const refuse = (reply) => reply.code(404).send({ error: "not found" });

  server.get("/id-token", () => ({ value: ID_TOKEN }));
  server.post("/-/npm/v1/oidc/token/exchange/package/:name", (request, reply) => {
    const { name } = request.params;
    return tokenOf(request) === ID_TOKEN && trusted.has(name) ? { token: `workflow:${name}` } : refuse(reply);
  });
  server.post("/-/package/:name/trust", (request, reply) => {
    const { name } = request.params;
    if (tokenOf(request) !== MAINTAINER_TOKEN || !packages.has(name)) return refuse(reply);
    trusted.set(name, request.body);
    return request.body;
  });
  server.put("/:name", (request, reply) => {
    const { _attachments, ...published } = request.body;
    const [{ name }, token] = [published, tokenOf(request)];
    if (![MAINTAINER_TOKEN, `workflow:${name}`].includes(token)) return refuse(reply);
    packages.set(name, {
      ...published,
      versions: { ...packages.get(name)?.versions, ...published.versions },
    });
    tarballs.set(name, Buffer.from(Object.values(_attachments)[0].data, "base64"));
    uploads.push({ name, by: token.split(":")[0] });
    return {};
  });
  server.get("/:name", ({ params }, reply) => packages.get(params.name) ?? refuse(reply));
  server.get("/:scope/:name/-/*", ({ params }) => tarballs.get(`${params.scope}/${params.name}`));

  const url = await server.listen({ host: "127.0.0.1", port: 0 });
  return { url, packages, trusted, uploads, close: () => server.close() };
}
