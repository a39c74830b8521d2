export type { ServerOptions } from "./options.js";
export { type Server, startServer } from "./start-server.js";
