import { connect, createServer, type Socket } from "node:net";
import { listenOnLoopback } from "./servers.ts";

/** A TCP relay in front of the test server, so that a test can cut real connections. */
export async function startRelay(targetUrl: string) {
  const target = new URL(targetUrl);
  const sockets = new Set<Socket>();
  let isCut = false;

  function forward(from: Socket, to: Socket) {
    sockets.add(from);
    from.on("error", () => to.destroy()).on("close", () => to.destroy());
    from.pipe(to);
  }

  const server = createServer((browser) => {
    if (isCut) return void browser.destroy();
    const shop = connect(Number(target.port), target.hostname);
    forward(browser, shop);
    forward(shop, browser);
  });

  function cut() {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  }

  return {
    url: `http://127.0.0.1:${await listenOnLoopback(server)}`,
    cut,
    mend() {
      isCut = false;
    },
    close() {
      cut();
      server.close();
    },
  };
}
