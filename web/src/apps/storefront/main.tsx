import "./theme.css";
import { StrictMode, type ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { followAccount } from "./account";
import { offerCart } from "./assistant";
import { Footer } from "./frame/Footer";
import { Header } from "./frame/Header";
import { Unreachable } from "./frame/Unreachable";
import { Page } from "./Page";
import { fetchShop, ShopContext } from "./records";

async function storefront(): Promise<ReactNode> {
  const shop = await fetchShop();
  await followAccount(shop);
  offerCart(shop);
  return (
    <ShopContext value={shop}>
      <Header />
      <main id="content">
        <Page />
      </main>
      <Footer />
    </ShopContext>
  );
}

const root = document.getElementById("root");
if (!root) throw new Error("The page has no #root element.");

// Drawn once, with everything known, so that nothing on the page moves.
const content = await storefront().catch(() => <Unreachable />);
createRoot(root).render(<StrictMode>{content}</StrictMode>);
