import { looks, violationsOf } from "./support/accessibility.ts";
import { expect, test } from "./support/widget.ts";

for (const [name, look] of Object.entries(looks)) {
  test.describe(name, () => {
    test.use({ ...look, shop: "own" });

    test("a pale brand colour breaks no rule, closed or open", async ({ widget, site, page }) => {
      site.page.policy = "";
      await widget.visit();
      expect(await violationsOf(page)).toEqual([]);
      await widget.open();
      await widget.ask("How much is delivery?");
      expect(await violationsOf(page)).toEqual([]);
    });
  });
}

test.describe("a shop with its own look", () => {
  test.use({ shop: "own" });

  test("has its colour, side and logo", async ({ widget }) => {
    await widget.visit();
    await expect(widget.launcher).toHaveAccessibleName("Chat with Fern & Flint");
    await expect(widget.launcher).toHaveCSS("background-color", "rgb(255, 214, 10)");
    expect((await widget.launcher.boundingBox())?.x).toBe(20);
    await widget.open();
    await expect(widget.chat.locator("header img")).not.toHaveJSProperty("naturalWidth", 0);
  });
});

test("the focus goes in on opening, and back out on Escape", async ({ widget, page }) => {
  await widget.visit();
  await page.getByRole("button", { name: "Need help?" }).focus();
  await page.keyboard.press("Tab");
  await expect(widget.launcher).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(widget.input).toBeFocused();
  await page.keyboard.type("How do returns work?\n");
  await expect(widget.chat.locator("main [aria-live]").last()).toContainText("60 days");

  await widget.chat.getByRole("button", { name: "Earlier chats" }).press("Enter");
  await page.keyboard.press("Escape");
  await expect(widget.chat.getByRole("dialog")).toBeHidden();
  await expect(widget.panel).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(widget.launcher).toBeFocused();
  await expect(widget.panel).toBeHidden();

  const ownButton = page.getByRole("button", { name: "Need help?" });
  await ownButton.focus();
  await widget.call("open");
  await expect(widget.input).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(ownButton).toBeFocused();
});

test("keys that belong to an input method neither send nor close", async ({ widget }) => {
  await widget.visit();
  await widget.open();
  await widget.input.fill("てんと");
  for (const key of ["Enter", "Escape"]) {
    await widget.input.dispatchEvent("keydown", { key, isComposing: true });
    await widget.input.dispatchEvent("keydown", { key, keyCode: 229 });
  }
  await widget.ask("Got any tents?");
  await expect(widget.turns).toHaveCount(1);
  await expect(widget.panel).toBeVisible();
});

test.describe("on a phone", () => {
  test.use(looks["phone, light"]);

  test("it fills what the keyboard leaves, and zooms nothing", async ({ widget, page }) => {
    await widget.visit();
    await widget.open();
    expect(await widget.panel.boundingBox()).toEqual({ x: 0, y: 0, width: 360, height: 740 });
    await expect(widget.input).not.toBeFocused();
    await expect(widget.input).toHaveCSS("font-size", "16px");

    // Chromium has no on-screen keyboard, so this is what iOS reports of its own.
    await page.evaluate(() => {
      const covered = { height: { value: 400 }, offsetTop: { value: 120 } };
      Object.defineProperties(visualViewport, covered)?.dispatchEvent(new Event("resize"));
    });
    expect(await widget.panel.boundingBox()).toEqual({ x: 0, y: 120, width: 360, height: 400 });
    await expect(widget.input).toBeInViewport();
  });

  test("the page behind is out of reach, and the next is not covered", async ({ widget, page }) => {
    const search = page.locator("input");
    await widget.visit();
    await widget.open();
    await widget.ask("Got any tents?");
    await search.focus();
    await expect(search).not.toBeFocused();
    await widget.close();
    await search.tap();
    await expect(search).toBeFocused();

    await widget.open();
    await widget.visit("/next");
    await expect(widget.launcher).toHaveAttribute("aria-busy", "false");
    await expect(widget.panel).toBeHidden();
  });
});
