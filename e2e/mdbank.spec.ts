import { violationsOf } from "./support/accessibility.ts";
import { expect, test as base } from "./support/fixtures.ts";
import { withShop } from "./support/shops.ts";

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
  shopUrl: ({}, use) => withShop({ demo: "mdbank" }, ({ url }) => use(url)),
});

test.use({ viewport: { width: 380, height: 700 } });
test.slow();

test("a customer who asks for a card opens an account first, and then gets it", async ({
  page,
}) => {
  const chat = page.getByRole("main");
  const confirm = page.getByRole("button", { name: "Confirmar" });
  await page.goto("/");
  await page.getByRole("button", { name: "Entrar como Bruno" }).click();
  await expect(page.getByText("Você entrou como Bruno")).toBeVisible();
  await page.getByRole("button", { name: "Preciso de um cartão" }).click();
  await expect(chat).toContainText("você precisa primeiro de uma conta");

  await page.getByLabel("Nome completo").fill("Bruno Lima");
  await page.getByLabel("CPF").fill("529.982.247-26");
  await page.getByLabel("Data de nascimento").fill("1995-03-02");
  await page.getByLabel("Renda mensal").fill("4.000,00");
  await confirm.click();
  await expect(chat).toContainText("Este CPF não é válido");
  expect(await violationsOf(page)).toEqual([]);
  await page.getByLabel("CPF").fill("529.982.247-25");
  await confirm.click();

  await expect(chat).toContainText("Sua Conta Essencial está aberta");
  await expect(chat).toContainText("Solicitar o Cartão MD");
  await page.reload();
  await confirm.click();
  await expect(chat).toContainText(/foi aprovado com limite de R\$\s2\.000,00/);
  await expect(chat).toContainText("•••.•••.•••-25");
  await expect(page.locator("body")).not.toContainText(/982\.247|loja|produto|pedido|carrinho/i);
});
