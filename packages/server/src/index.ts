export { checkTokenForm } from "./check-access.js";
export type { Server } from "./listen.js";
export type { ServedPipeline, ServerOptions } from "./options.js";
export { startServer } from "./start-server.js";
