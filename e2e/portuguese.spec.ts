import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { violationsOf } from "./support/accessibility.ts";
import { expect, test as base } from "./support/fixtures.ts";
import { inRepository, startServer } from "./support/servers.ts";

/** The Brazilian test shop, which here takes two messages a minute from each visitor. */
const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
  shopUrl: async ({}, use) => {
    const folder = await mkdtemp(path.join(tmpdir(), "deskhand-e2e-"));
    await cp(inRepository("backend/tests/shops/trilha"), folder, { recursive: true });
    const file = path.join(folder, "deskhand.toml");
    const settings = await readFile(file, "utf8");
    await writeFile(file, settings.replace(/(messages_per_minute =) \d+/, "$1 2"));
    const command = ["serve", folder, "--data", path.join(folder, "data")];
    const server = await startServer(inRepository(".venv/bin/deskhand"), command);
    await server.untilReady("/readyz");
    await use(server.url);
    await server.stop();
    await rm(folder, { recursive: true });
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
