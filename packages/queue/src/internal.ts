export type { ConnectOptions } from "./connect.js";
export { withQueue } from "./runs/with-queue.js";
