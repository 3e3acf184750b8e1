import { expect } from "@playwright/test";
import { freePort, inRepository, startServer } from "./servers.ts";
import { startShop } from "./shops.ts";
import { foundTeams } from "./team.ts";

/** A staffed shop that sends email, with the mail server that gets it. */
export async function startMailingShop(settings: string) {
  const python = inRepository(".venv/bin/python");
  const mail = await startServer(python, [inRepository("backend/tests/support/mail.py")]);
  const port = await freePort();
  const environment = {
    DESKHAND_SMTP_URL: `smtp://127.0.0.1:${mail.port}`,
    DESKHAND_MAIL_FROM: "help@shop.example",
    DESKHAND_PUBLIC_URL: `http://127.0.0.1:${port}`,
  };
  const files = { "deskhand.toml": `name = "Acme"\n${settings}` };
  const shop = await startShop({ files, environment, port }).catch(async (error: unknown) => {
    await mail.stop();
    throw error;
  });
  await foundTeams(shop);

  function find(address: string, pattern: RegExp): string {
    const lines = mail.printed().match(/^\{.*\}$/gm) ?? [];
    const sent = lines.map((line) => JSON.parse(line) as { to: string; text: string });
    const texts = sent.filter(({ to }) => to === address).map(({ text }) => text);
    return pattern.exec(texts.at(-1) ?? "")?.[0] ?? "";
  }

  return {
    url: shop.url,

    /** Waits until the latest email to an address holds this. */
    async emailed(address: string, pattern: RegExp): Promise<string> {
      await expect.poll(() => find(address, pattern)).not.toBe("");
      return find(address, pattern);
    },

    stop: () => Promise.all([shop.stop(), mail.stop()]),
  };
}
