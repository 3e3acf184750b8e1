import { expect, type Locator, type Page } from "@playwright/test";
import { button } from "./locators.ts";
import { ThreadLog } from "./threadLog.ts";

export class ChatPage {
  readonly input: Locator;
  readonly transcript: Locator;
  readonly turns: Locator;
  readonly turn: Locator;
  readonly answer: Locator;
  readonly announcement: Locator;
  readonly dialog: Locator;
  readonly action: Locator;

  constructor(readonly page: Page) {
    this.input = page.getByRole("textbox", { name: "Message" });
    this.transcript = page.getByRole("region", { name: "Conversation" });
    this.turns = this.transcript.getByRole("article");
    this.turn = this.turns.last();
    this.answer = this.turn.locator("> .markdown");
    this.announcement = page.getByRole("main").locator("[aria-live]");
    this.dialog = page.getByRole("dialog");
    this.action = this.transcript.locator(".action-card").last();
  }

  button(name: string): Locator {
    return button(this.page, name);
  }

  async open(url = "/"): Promise<void> {
    await this.page.goto(url);
    await expect(this.input).toBeVisible();
  }

  async send(text: string): Promise<void> {
    const turnCount = await this.turns.count();
    await this.input.fill(text);
    await this.input.press("Enter");
    await expect(this.turns).toHaveCount(turnCount + 1);
  }

  async untilAnswered(): Promise<void> {
    await expect(this.turn).toHaveAttribute("aria-busy", "false");
  }

  async ask(text: string): Promise<void> {
    await this.send(text);
    await this.untilAnswered();
  }

  async signInAsJohn(): Promise<void> {
    await this.button("Sign in as John").click();
    await expect(this.button("Sign out")).toBeVisible();
  }

  async stored() {
    const [token, threadId] = await this.page.evaluate(() =>
      ["deskhand.token", "deskhand.thread"].map((key) => localStorage.getItem(key)),
    );
    return { token: token ?? "", threadId: threadId ?? "" };
  }

  /** The open chat's event stream, as the server replays it. */
  async log(): Promise<ThreadLog> {
    const { token, threadId } = await this.stored();
    return ThreadLog.fetch(new URL(this.page.url()).origin, token, threadId);
  }
}
