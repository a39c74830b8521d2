import { addApi } from "./add-api.js";
import { addPage } from "./add-page.js";
import { checkTokenForm } from "./check-access.js";
import { createApp, listen, type Server } from "./listen.js";
import { resolveOptions, type ServedPipeline, type ServerOptions } from "./options.js";
import { Refusal } from "./refusal.js";

// The same path from src and from dist.
const PAGE = new URL("../dist/page/", import.meta.url);

/** Resolves once the server can answer. */
export async function startServer(options: ServerOptions): Promise<Server> {
  const settings = resolveOptions(options);
  const { pipeline: given, host, port, maxBody } = settings;
  checkTokenForm(settings.token, "token");
  const app = createApp(maxBody);
  let pipeline = typeof given === "function" ? undefined : given;
  addApi(app, settings, (): ServedPipeline => {
    if (!pipeline) throw new Refusal(503, "LOADING", "the model is still loading; try again shortly");
    return pipeline;
  });
  await addPage(app, PAGE);
  const server = await listen(app, host, port);
  try {
    if (typeof given === "function") pipeline = await given();
  } catch (error) {
    await server.close();
    throw error;
  }
  return server;
}
