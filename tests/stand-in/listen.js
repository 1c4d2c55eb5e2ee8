import { once } from 'node:events';
import { createServer } from 'node:http';

/** Serves on a free loopback port. */
export async function listen(handler) {
  const server = createServer({ requestTimeout: 0 }, handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  function close() {
    server.close();
    server.closeAllConnections();
  }
  return { port: server.address().port, close };
}
