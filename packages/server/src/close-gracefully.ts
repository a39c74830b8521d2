import { once } from "node:events";
import type { Server, ServerResponse } from "node:http";
import { Server as TcpServer } from "node:net";

/**
 * Returns what closes the server once its open requests are answered. Node's own `close` would cut short a reply
 * that a client is still reading, and wait for ever on a connection that sends nothing, such as a browser's spare.
 */
export function closeGracefully(server: Server): () => Promise<void> {
  const open = new Set<ServerResponse>();
  let closed: Promise<void> | undefined;

  function closeIfDone(): void {
    if (closed && open.size === 0) server.close().closeAllConnections();
  }

  server.prependListener("request", ({ socket }, response) => {
    if (closed) response.setHeader("connection", "close");
    open.add(response);
    const forget = (): void => {
      socket.off("close", forget);
      open.delete(response);
      closeIfDone();
    };
    response.once("close", forget);
    // A reply that is queued behind another on its connection is not told when that ends.
    socket.setMaxListeners(0).once("close", forget);
  });

  return () => {
    closed ??= (async () => {
      for (const response of open) if (!response.headersSent) response.setHeader("connection", "close");
      await once(TcpServer.prototype.close.call(server), "close");
    })();
    closeIfDone();
    return closed;
  };
}
