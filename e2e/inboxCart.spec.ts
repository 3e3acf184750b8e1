import { mergeTests } from "@playwright/test";
import { InboxPage } from "./support/inboxPage.ts";
import { expect, test as withStaff } from "./support/staff.ts";
import { test as withStorefront } from "./support/storefront.ts";

const test = mergeTests(withStaff, withStorefront);

test("staff see an offer to fill the cart, and what came of it", async ({ widget, staff }) => {
  await widget.visit("/shop");
  await widget.open();
  await widget.ask("add the TrailMaster Hiking Boots in size 10 to my cart");
  const dana = new InboxPage(await staff(`inbox/${await widget.storedValue("thread")}`));
  await expect(dana.transcript).toContainText(/offered “Add to cart” .*\(Size: 10, Quantity: 1\)/);
  await widget.chat.getByRole("button", { name: "Add to cart" }).click();
  await expect(dana.transcript).toContainText("added it to their cart (Size: 10, Quantity: 1)");
});
