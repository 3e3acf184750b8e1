import { once } from "node:events";
import { createServer } from "node:http";
import { violationsOf } from "./support/accessibility.ts";
import { converse } from "./support/converse.ts";
import { listenOnLoopback } from "./support/servers.ts";
import { startShop } from "./support/shops.ts";
import { expect, test } from "./support/staff.ts";
import { foundTeams } from "./support/team.ts";

test("failed webhooks are listed, and an admin discards or retries them", async ({ staff }) => {
  test.slow();
  const hook = createServer((_request, response) => response.writeHead(503).end());
  const environment = {
    DESKHAND_WEBHOOK_URL: `http://127.0.0.1:${await listenOnLoopback(hook)}/`,
    DESKHAND_WEBHOOK_SECRET: `whsec_${Buffer.alloc(32).toString("base64")}`,
  };
  const shop = await startShop({ files: { "deskhand.toml": 'name = "Acme"' }, environment });
  try {
    await foundTeams(shop);
    const admin = await staff("alerts", { role: "admin", url: shop.url });
    await expect(admin.getByText("Nothing is undelivered")).toBeVisible();
    await Promise.all([1, 2].map(() => converse(shop.url, ["I want to talk to a human"])));
    const rows = admin.getByRole("row").filter({ hasText: "handoff.requested" });
    await expect(async () => {
      await admin.reload();
      await expect(rows).toContainText(["503", "503"], { timeout: 2000 });
      await expect(admin.getByRole("link", { name: "Alerts 2" })).toBeVisible({ timeout: 2000 });
    }).toPass();
    expect(await violationsOf(admin)).toEqual([]);

    const agent = await staff("alerts", { url: shop.url });
    const table = agent.getByRole("table", { name: "Undelivered" });
    await expect(table).toBeVisible();
    await expect(table.getByRole("button")).toHaveCount(0);

    await rows.first().getByRole("button", { name: "Discard" }).click();
    await admin.getByRole("dialog").getByRole("button", { name: "Discard" }).click();
    await expect(rows).toHaveCount(1);
    const retried = admin.waitForResponse("**/outbox/*/retry");
    await rows.getByRole("button", { name: "Try again now" }).click();
    expect((await retried).status()).toBe(204);
  } finally {
    await shop.stop();
    await once(hook.close(), "close");
  }
});
