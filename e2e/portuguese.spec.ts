import { readFile } from "node:fs/promises";
import { violationsOf } from "./support/accessibility.ts";
import { expect, test as base } from "./support/fixtures.ts";
import { inRepository } from "./support/servers.ts";
import { withShop } from "./support/shops.ts";

/** The Brazilian test shop, which here takes two messages a minute from each visitor. */
const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
  shopUrl: async ({}, use) => {
    const copyOf = "backend/tests/shops/trilha";
    const settings = await readFile(inRepository(`${copyOf}/deskhand.toml`), "utf8");
    const files = { "deskhand.toml": settings.replace(/(messages_per_minute =) \d+/, "$1 2") };
    await withShop({ copyOf, files }, ({ url }) => use(url));
  },
});

test.use({ viewport: { width: 380, height: 700 }, locale: "en-US" });

test("a Brazilian shop speaks Portuguese, whatever the browser speaks", async ({ page }) => {
  test.slow();
  const turn = page.getByRole("article").last();
  async function ask(text: string) {
    await page.getByRole("textbox", { name: "Mensagem" }).fill(text);
    await page.getByRole("button", { name: "Enviar", exact: true }).click();
  }

  await page.goto("/");
  await expect(page.getByRole("heading", { name: "Como podemos ajudar?" })).toBeVisible();
  await expect(page).toHaveTitle("Atendimento Passo & Trilha");
  await expect(page.locator("html")).toHaveAttribute("lang", "pt-BR");

  await ask("Tem barraca até R$ 1.500?");
  await expect(turn.locator(".tool-activity")).toContainText(/até R\$\s1\.500,00/);
  await expect(turn.getByRole("list", { name: "Produtos" })).toContainText(/R\$\s1\.299,90/);
  await expect(turn.getByText("3 em estoque")).toBeVisible();

  await ask("Cadê o pedido 10231? Meu e-mail é ana@example.com");
  await expect(turn).toContainText("e-mail oculto");
  await expect(turn.getByRole("group", { name: "Pedido 10231" })).toContainText(
    "Previsão de entrega12 de mar. de 2027",
  );

  await ask("E mochilas?");
  await expect(page.getByRole("alert")).toContainText("Foram muitos envios em pouco tempo.");
  expect(await violationsOf(page)).toEqual([]);
});
