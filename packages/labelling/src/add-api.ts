import { InputError, NomenError } from "@nomen/core";
import { guardAccess, Refusal } from "@nomen/server/internal";
import type { FastifyError, FastifyInstance } from "fastify";
import { z } from "zod";
import { type Settings, typeName } from "./options.js";
import type { Session } from "./session.js";

const id = z.int().min(1);
const query = z.string().max(500);
const mark = z.object({
  start: z.int().min(0),
  end: z.int().min(1),
  type: z.string(),
  link: z.object({ id: z.string().min(1).nullable(), title: z.string().optional() }).optional(),
});
const answer = {
  id,
  revision: z.int().min(0),
  entities: z.array(mark).nullable(),
  types: z.array(z.string()),
  isChecked: z.boolean().default(false),
};

/** The page's own routes, which are no public API. */
export function addApi(app: FastifyInstance, session: Session, { token, onWarning }: Settings): void {
  const onRequest = guardAccess(app, token);
  // Another site's form or script can post plain text here unasked, but not JSON.
  app.removeContentTypeParser("text/plain");
  app.setErrorHandler((error: FastifyError, _request, reply) => {
    const { status, code, message } = toRefusal(error);
    if (status === 500) onWarning(error.message);
    return reply.code(status).send({ error: { code, message } });
  });

  /** Each call names its project, since a tab may outlive one server and meet the next. */
  function post<Shape extends z.ZodRawShape>(
    name: string,
    shape: Shape,
    act: (body: z.infer<z.ZodObject<Shape>>) => unknown,
  ): void {
    const schema = z.object(shape);
    app.post(`/v1/${name}`, { onRequest }, async ({ body }) => {
      const { data, error } = schema.safeParse(body);
      if (error)
        throw new Refusal(
          400,
          "BAD_REQUEST",
          `${error.issues[0]!.path.join(".")}: ${error.issues[0]!.message}`,
        );
      if (Object(body).project !== session.project.id)
        throw new Refusal(409, "OTHER_PROJECT", "it now serves another project; reload the page");
      return { result: await act(data) };
    });
  }

  app.get("/v1/state", { onRequest }, (_request, reply) =>
    reply.header("cache-control", "no-store").send(session.state()),
  );
  post("next", { tab: query }, ({ tab }) => session.next(tab));
  post("sentence", { id }, ({ id }) => session.view(id));
  post("answer", answer, ({ id, revision, ...given }) => session.answer(id, given, revision));
  post("search", { query }, ({ query }) => session.search(query));
  post("link", { id, mark }, ({ id, mark }) => session.link(id, mark));
  post("entries", { query }, ({ query }) => session.lists.search(query));
  post("add-type", { name: typeName }, ({ name }) => session.addType(name));
  post("remove-type", { name: z.string() }, ({ name }) => session.removeType(name));
  post("train", {}, () => session.learner.trainIfDue({ atOnce: true }));
}

/** The person needs to know of a full disk, so a failure that we foresaw keeps its message. */
function toRefusal(error: FastifyError): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof NomenError) {
    const isOfRequest = error instanceof InputError && error.file === undefined;
    return new Refusal(isOfRequest ? 400 : 500, error.code, error.message);
  }
  const { statusCode = 500, message } = error;
  if (statusCode < 500) return new Refusal(statusCode, "BAD_REQUEST", message);
  return new Refusal(500, "FAILED", "something failed; the server's log says what");
}
