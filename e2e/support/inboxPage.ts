import { expect, type Locator, type Page } from "@playwright/test";
import type { ChatPage } from "./chatPage.ts";
import { button } from "./locators.ts";

export class InboxPage {
  readonly transcript: Locator;
  readonly reply: Locator;
  readonly note: Locator;
  readonly alert: Locator;
  readonly standing: Locator;

  constructor(readonly page: Page) {
    this.transcript = page.getByRole("log", { name: "Transcript" });
    this.reply = page.getByRole("textbox", { name: "Reply to the shopper" });
    this.note = page.getByRole("textbox", { name: "Private note" });
    this.alert = page.getByRole("alert");
    this.standing = page.locator(".talk-title .badge");
  }

  button(name: string): Locator {
    return button(this.page, name);
  }

  list(name: string): Locator {
    return this.page.getByRole("navigation", { name: "Lists" }).getByRole("link", { name });
  }

  row(threadId: string): Locator {
    return this.page.locator(`.inbox-row[href*="${threadId}"]`);
  }

  /** Reloads the page. Gives a list that collects the titles. */
  async turnNotificationsOn(): Promise<string[]> {
    const titles: string[] = [];
    await this.page.exposeFunction("Notified", (title: string) => titles.push(title));
    await this.page.addInitScript(
      "Notification = class { static requestPermission() {} constructor(t) { Notified(t) } }",
    );
    await this.page.reload();
    await this.button("Sound and notification when a shopper needs you").click();
    return titles;
  }

  /** Leaves whichever box has the focus, then presses a shortcut. */
  async shortcut(key: string): Promise<void> {
    await this.page.keyboard.press("Escape");
    await this.page.keyboard.press(key);
  }

  async write(shortcut: "r" | "n", text: string): Promise<void> {
    await this.shortcut(shortcut);
    await this.page.keyboard.insertText(text);
    await this.button(shortcut === "r" ? "Send" : "Add note").click();
    await expect(shortcut === "r" ? this.reply : this.note).toHaveValue("");
    await expect(this.transcript).toContainText(text);
  }
}

/** Gives the id of the thread. */
export async function askForPerson(chat: ChatPage): Promise<string> {
  await chat.ask("I want to talk to a human");
  return (await chat.stored()).threadId;
}
