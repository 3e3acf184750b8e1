import { violationsOf } from "./support/accessibility.ts";
import { ChatPage } from "./support/chatPage.ts";
import { test as base, expect } from "./support/fixtures.ts";
import { joinAsStaff } from "./support/handoffs.ts";
import { startMailingShop } from "./support/mailingShop.ts";

const SETTINGS = 'language = "pt-BR"\n[handoff]\nwait_minutes = 0\nunseen_minutes = 0';
const ADDRESS = "bia@example.com";

const test = base.extend<{ mailing: Awaited<ReturnType<typeof startMailingShop>> }>({
  mailing: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
    async ({}, use) => {
      const shop = await startMailingShop(SETTINGS);
      await use(shop);
      await shop.stop();
    },
    { timeout: 120_000 },
  ],

  shopUrl: ({ mailing }, use) => use(mailing.url),
});

test("a reply reaches a shopper who left, and its link brings them back", async ({
  browser,
  page,
  request,
  mailing,
}) => {
  const chat = new ChatPage(page);
  await page.goto("/");
  await chat.button("Falar com uma pessoa").click();
  await chat.button("Receber a resposta por e-mail").click();
  await expect(page.getByLabel("Seu e-mail")).toBeFocused();
  await page.keyboard.type(`${ADDRESS}\n`);
  const code = await mailing.emailed(ADDRESS, /\d{6}/);
  await page.getByLabel(/código de 6 dígitos/).fill(code === "000000" ? "111111" : "000000");
  await chat.button("Confirmar").click();
  await expect(page.getByRole("alert")).toContainText("Esse código não está certo");
  expect(await violationsOf(page)).toEqual([]);

  await page.reload();
  await chat.button("Receber a resposta por e-mail").click();
  await chat.button("Já tenho um código").click();
  await page.keyboard.type(`${code}\n`);
  await expect(chat.announcement).toContainText("serão enviadas para b•••@example.com");

  const dana = await joinAsStaff(request, mailing.url, (await chat.stored()).threadId);
  const marked = page.waitForResponse("**/seen");
  await dana.do("claim");
  await marked;
  await page.close();
  await dana.say("Achamos o seu pedido.");
  const link = await mailing.emailed(ADDRESS, /\S+#conversation=\S+/);

  const [scanner, phone] = await Promise.all([browser.newPage(), browser.newPage()]);
  for (const visit of [scanner, phone]) await visit.goto(link);
  await expect(scanner.getByRole("dialog")).toBeVisible();
  await phone.getByRole("button", { name: "Abrir a conversa" }).click();
  await expect(phone.locator(".person-message")).toContainText("Achamos o seu pedido.");
  expect(phone.url()).toBe(`${mailing.url}/`);
  await phone.getByRole("button", { name: "Não enviar mais" }).click();
  await expect(phone.getByRole("button", { name: "Receber a resposta por e-mail" })).toBeVisible();

  await scanner.getByRole("button", { name: "Abrir a conversa" }).click();
  await expect(scanner.getByRole("alert")).toContainText("já foi usado");
  await Promise.all([scanner.close(), phone.close()]);
});
