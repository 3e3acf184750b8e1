import { createServer } from "node:http";
import { serveAsAnotherSite } from "./servers.ts";

interface HostPage {
  /** Runs on every page, before the loader arrives. It is given `deskhand`. */
  script?: string;
  css?: string;
  /** Replaces the usual script tag in the head. */
  tags?: string;
  /** Replaces the strictest policy that the widget needs. */
  policy?: string;
}

/** A shop's own site. */
export async function startHostSite(serverUrl: string) {
  const tag = `<script src="${serverUrl}/widget.js" async></script>`;
  const policy = [
    "default-src 'none'",
    `script-src 'self' ${serverUrl}`,
    "style-src 'self'",
    `frame-src ${serverUrl}`,
    `connect-src ${serverUrl}`,
    "require-trusted-types-for 'script'",
  ].join("; ");
  const page: HostPage = {};

  const html = () => `<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>A shop</title>
        <link rel="stylesheet" href="/shop.css" />
        <script src="/shop.js"></script>
        ${page.tags ?? tag}
      </head>
      <body>
        <main>
          <h1>A shop</h1>
          <p><label>Search <input /></label></p>
          <p><button>Need help?</button></p>
        </main>
      </body>
    </html>`;

  const server = createServer(({ url }, response) => {
    const send = (type: string, body: string) =>
      response
        .writeHead(200, { "Content-Type": type, "Content-Security-Policy": page.policy ?? policy })
        .end(body);
    if (url === "/shop.css") send("text/css", page.css ?? "");
    else if (url === "/shop.js")
      send("text/javascript", `(Deskhand = []).push((deskhand) => { ${page.script ?? ""} })`);
    else send("text/html", html());
  });
  const { url, close } = await serveAsAnotherSite(server);
  return { page, url, unlistedUrl: url.replace("localhost", "unlisted.localhost"), close };
}
