import { longReply } from "./support/scriptedModel.ts";
import { expect, test } from "./support/widget.ts";

test.describe("a model's answer", { tag: "@model" }, () => {
  test.beforeEach(async ({ widget }) => {
    await widget.visit();
    await widget.open();
  });

  test("does not drag down a reader who scrolled up", async ({ widget, model }) => {
    await model.script(longReply);
    await widget.send("Got any tents?");
    await expect(widget.answer.getByRole("paragraph").nth(29)).toBeInViewport();
    const transcript = widget.chat.getByRole("region", { name: "Conversation" });
    await transcript.evaluate((scroller) => scroller.scrollTo({ top: 0 }));
    await expect(widget.chat.getByRole("button", { name: "Jump to latest" })).toBeVisible();

    await model.release();
    await expect(widget.answer).toContainText("Happy camping.");
    await expect(transcript.getByText("Got any tents?", { exact: true })).toBeInViewport();
  });

  test("loads no picture that it names", async ({ widget, model, page, shopUrl }) => {
    const requests: string[] = [];
    page.on("request", (request) => requests.push(request.url()));
    await model.script({ text: `Look: ![a tent](${shopUrl}/media/leak.svg?chat=tents)` });
    await widget.ask("Got any tents?");
    expect((await model.state()).requests).not.toHaveLength(0);
    await expect(widget.answer.locator("img")).toHaveCount(0);
    expect(requests.filter((url) => url.includes("leak"))).toEqual([]);
  });

  test("is awaited without motion, for those who ask", async ({ widget, model, page }) => {
    const animations = () => widget.frame.evaluate(() => document.getAnimations().length);
    await model.script({ text: ["Two tents."], hold_after: 0 });
    await widget.send("Got any tents?");
    await expect.poll(animations).toBeGreaterThan(0);
    await page.emulateMedia({ reducedMotion: "reduce" });
    await expect.poll(animations).toBe(0);
    await model.release();
  });
});

test("a link to the shop stays in its tab, and any other leaves it", async ({ widget, page }) => {
  const link = widget.chat.getByRole("heading").getByRole("link", { name: "Alpine Explorer Tent" });
  await widget.visit();
  await widget.open();
  await widget.ask("Got any tents?");
  await expect(link).toHaveAttribute("target", "_blank");

  // The demo's products are on the server's own site.
  await page.goto("/shop");
  await widget.open();
  await widget.ask("Got any tents?");
  const address = await link.getAttribute("href");
  await link.click();
  await expect(page).toHaveURL(address ?? "");
  await expect(widget.turns).toHaveCount(1);
});
